package lookups

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/model"
)

// What an excerpt is of, in place of a tool's name.
const (
	useOf      = "use"
	citedPlace = "cited"
)

// maxRemovedRows is how many removed lines an excerpt shows at one place.
const maxRemovedRows = 15

// A placedRow is a row with the line of the head at or above which it stands.
type placedRow struct {
	Row
	position int
}

// A rowID tells the rows of a repository apart.
type rowID struct {
	path   string
	side   model.Side
	number int
}

func idOf(path string, r Row) rowID { return rowID{path, r.Side(), r.Number} }

// A view is a file at the head, with what the change did to it.
type view struct {
	*codenav.File
	added   map[int]bool
	removed map[int][]Row
}

// views are those that were lately used, since evidence goes back and forth among many files.
type views struct {
	mu     sync.Mutex
	byPath map[string]*view
	lines  int
}

// view is nil for a file that cannot be opened.
func (c *Code) view(ctx context.Context, path string) *view {
	const maxKeptLines = 200_000
	c.views.mu.Lock()
	defer c.views.mu.Unlock()
	if v := c.views.byPath[path]; v != nil {
		return v
	}
	v := c.newView(ctx, path)
	if v == nil {
		return nil
	}
	if c.views.byPath == nil || c.views.lines > maxKeptLines {
		c.views.byPath = map[string]*view{}
		c.views.lines = 0
	}
	c.views.byPath[path] = v
	c.views.lines += len(v.Lines)
	return v
}

func (c *Code) newView(ctx context.Context, path string) *view {
	file := c.Open(ctx, path)
	if file == nil {
		return nil
	}
	v := &view{File: file, added: map[int]bool{}, removed: map[int][]Row{}}
	changed, _ := c.Changed(path)
	for _, hunk := range changed.Hunks {
		position := hunk.Above(model.Right) + 1
		for _, line := range hunk.Lines {
			_, folded := c.foldOf(path, diffRow(line))
			if !line.Deleted() {
				v.added[position] = line.Added() && !folded
				position++
			} else if at := min(position, len(file.Lines)); !folded {
				v.removed[at] = append(v.removed[at], diffRow(line))
			}
		}
	}
	return v
}

func (v *view) touched(line int) bool { return v.added[line] || len(v.removed[line]) > 0 }

// excerpt shows lines start to end, under the first line of their function.
func (v *view) excerpt(of string, args Arguments, start, end int) Lookup {
	start = max(start, 1)
	end = min(end, len(v.Lines))
	args.Path = v.Path
	args.Line = start
	l := Lookup{Tool: of, Arguments: args, Lines: end - start + 1, Digest: v.digest(start, end)}
	if function, ok := v.Symbols.Enclosing(end); ok && function.Line < start {
		l.rows = v.appendLine(l.rows, function.Line)
	}
	for line := start; line <= end; line++ {
		removed := v.removed[line]
		for _, r := range removed[:min(len(removed), maxRemovedRows)] {
			r.Text = Clip(r.Text, longestRow)
			l.rows = append(l.rows, placedRow{r, line})
		}
		l.rows = v.appendLine(l.rows, line)
	}
	l.Text = placedListing(v.Path, l.rows)
	return l
}

func (v *view) appendLine(rows []placedRow, line int) []placedRow {
	r := unchangedRow(line, v.Lines[line-1])
	if v.added[line] {
		r.Mark = Added
	}
	return append(rows, placedRow{r, line})
}

// digest takes in the next line too, which may have come to belong to a block
// that no brace closes.
func (v *view) digest(start, end int) string {
	text := strings.Join(v.Lines[start-1:min(end+1, len(v.Lines))], "\n")
	sum := sha256.Sum256([]byte(strings.TrimSpace(text)))
	return hex.EncodeToString(sum[:12])
}

// findAgain looks for an excerpt's lines, from where they were outwards.
func (c *Code) findAgain(ctx context.Context, old Lookup) Lookup {
	v := c.view(ctx, old.Arguments.Path)
	for away := 0; v != nil && away < len(v.Lines)+old.Arguments.Line; away++ {
		for _, start := range []int{old.Arguments.Line + away, old.Arguments.Line - away} {
			end := start + old.Lines - 1
			if start >= 1 && end <= len(v.Lines) && v.digest(start, end) == old.Digest {
				return v.excerpt(old.Tool, old.Arguments, start, end)
			}
		}
	}
	return Lookup{}
}

// Cite is a lookup of the line that a finding rests on, if there is such a line.
func (c *Code) Cite(ctx context.Context, path string, line int) (Lookup, bool) {
	v := c.view(ctx, path)
	if v == nil || line < 1 || line > len(v.Lines) {
		return Lookup{}, false
	}
	return v.excerpt(citedPlace, Arguments{}, line, line), true
}

// Show writes lookups for a prompt that also has some passages. Excerpts go
// together by file, and no row of theirs is shown twice.
func Show(all []Lookup, beside []Passage) string {
	shown := rowsOf(beside)
	byPath := map[string][]placedRow{}
	var texts []string
	for _, l := range all {
		if l.Lines == 0 && !slices.Contains(texts, l.Text) {
			texts = append(texts, l.Text)
		}
		if rows := shown.take(l); len(rows) > 0 {
			byPath[l.Arguments.Path] = append(byPath[l.Arguments.Path], rows...)
		}
	}
	var excerpts []string
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		rows := byPath[path]
		slices.SortFunc(rows, func(a, b placedRow) int {
			return cmp.Or(a.position-b.position, cmp.Compare(a.Side(), b.Side()), a.Number-b.Number)
		})
		excerpts = append(excerpts, placedListing(path, rows))
	}
	return strings.Join(append(excerpts, texts...), "\n")
}

func placedListing(path string, placed []placedRow) string {
	rows := make([]Row, len(placed))
	for i, r := range placed {
		rows[i] = r.Row
		rows[i].AfterGap = i > 0 && r.position > placed[i-1].position+1
	}
	return listing(path, rows)
}

// A rowSet is the rows that a prompt shows.
type rowSet map[rowID]bool

func rowsOf(passages []Passage) rowSet {
	set := rowSet{}
	for _, p := range passages {
		for _, r := range p.Rows {
			set[idOf(p.Path, r)] = true
		}
	}
	return set
}

// missing gives the rows of an excerpt that are not in the set.
func (s rowSet) missing(l Lookup) []placedRow {
	return slices.DeleteFunc(slices.Clone(l.rows), func(r placedRow) bool { return s[idOf(l.Arguments.Path, r.Row)] })
}

// take adds an excerpt's missing rows to the set, and gives them.
func (s rowSet) take(l Lookup) []placedRow {
	rows := s.missing(l)
	for _, r := range rows {
		s[idOf(l.Arguments.Path, r.Row)] = true
	}
	return rows
}

// cost is the tokens that some excerpts would add to the set.
func (s rowSet) cost(excerpts []Lookup) int {
	const heading = 8
	sum := 0
	for _, l := range excerpts {
		rows := s.missing(l)
		sum += min(len(rows), 1) * heading
		for _, r := range rows {
			sum += r.Tokens()
		}
	}
	return sum
}
