package review

import (
	"cmp"
	"context"
	"encoding/json"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/model"
)

// longestRange is the most lines that a model's suggestion may replace.
const longestRange = 30

// place decides which chunk of a pack a finding belongs to. The quote decides;
// the path and line that the model named only choose among equals.
func (e *Engine) place(ctx context.Context, p pack, shown []lookups.Lookup, f rawFinding) (int, remark) {
	line := number(f.Line)
	named := f.Path
	extra := number(f.LastLine) - line
	r := remark{rawFinding: f, Cited: e.cited(ctx, p, shown, f.See)}
	r.Line, r.LastLine = "", ""
	r.Path, r.See = "", ""

	order := p.likeliest(named, line)
	for _, whole := range []bool{true, false} {
		for _, i := range order {
			r.Row = p[i].nearestRow(line)
			at, found := findQuote(p[i].rows, r.Quote, r.Row, whole)
			if !found {
				continue
			}
			if extra > 0 && extra < longestRange && at.side == model.Right {
				r.Extra = extra
			}
			// With the first line miscounted, nothing says which lines it would replace.
			if extra >= longestRange || (r.Extra > 0 && at.start != line) {
				r = r.withoutSuggestion()
			}
			r.Cited = slices.DeleteFunc(r.Cited, func(l lookups.Lookup) bool {
				return l.Arguments.Path == p[i].file.Path && l.Arguments.Line == at.start
			})
			return i, r
		}
	}
	r.Row = p[order[0]].nearestRow(line)
	return e.placeByOtherCode(ctx, p, order, append(e.wholeFiles(ctx, named, p[order[0]].file.Path), passagesOf(shown)...), r, line)
}

func number(n json.Number) int {
	value, _ := n.Float64() // a missing line is as good a hint as a wrong one
	return int(max(0, min(value, 1<<30)))
}

// withoutSuggestion keeps a suggestion that has no sure place as text.
func (r remark) withoutSuggestion() remark {
	r.Body = withPerhaps(r.Body, unfenced(r.Suggestion))
	r.Suggestion = ""
	r.Extra = 0
	return r
}

// likeliest orders a pack's chunks by how well they fit a path and a line.
func (p pack) likeliest(path string, line int) []int {
	away := make([]int, len(p))
	order := make([]int, len(p))
	for i, c := range p {
		order[i] = i
		away[i] = distance(c.rows[c.nearestRow(line)].Number, line)
		if c.file.Path != path {
			away[i] += 1 << 30
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return away[a] - away[b] })
	return order
}

func (e *Engine) wholeFiles(ctx context.Context, paths ...string) (all []lookups.Passage) {
	for _, name := range distinct(paths) {
		if file := e.code.Open(ctx, name); file != nil {
			all = append(all, lookups.Passage{Path: name, Rows: fileRows(file)})
		}
	}
	return all
}

func passagesOf(shown []lookups.Lookup) (all []lookups.Passage) {
	for _, l := range shown {
		all = append(all, l.Passages()...)
	}
	return all
}

// placeByOtherCode deals with a quote from outside the pack, such as a caller that
// the change breaks. The finding goes on the changed line that has most to do with
// it, and cites the quoted one.
func (e *Engine) placeByOtherCode(ctx context.Context, p pack, order []int, others []lookups.Passage, r remark, line int) (int, remark) {
	for _, other := range others {
		hint := max(0, slices.IndexFunc(other.Rows, func(row lookups.Row) bool { return row.Number == line }))
		at, found := findQuote(other.Rows, r.Quote, hint, true)
		if !found && len(withoutSpace(r.Quote)) >= 2*shortestFragment {
			at, found = findQuote(other.Rows, r.Quote, hint, false)
		}
		if !found {
			continue
		}
		cited, exists := e.code.Cite(ctx, other.Path, at.start)
		if !exists {
			continue
		}
		chunk, row, related := p.mostRelated(order, r.Quote, r.Title+" "+r.Body)
		isChanged := e.isAdded(other.Path, at.start)
		if !related && !isChanged && other.Path == p[order[0]].file.Path {
			break // It stays on its own line, off the diff.
		}
		r = r.withoutSuggestion()
		r.Cited = []lookups.Lookup{cited}
		r.AtCited = isChanged
		r.Row = row
		r.Quote = p[chunk].rows[row].Text
		return chunk, r
	}
	return order[0], r
}

func (e *Engine) isAdded(path string, line int) bool {
	f, _ := e.code.Changed(path)
	return slices.ContainsFunc(f.Hunks, func(h model.Hunk) bool {
		return slices.ContainsFunc(h.Lines, func(l model.Line) bool { return l.Added() && l.New == line })
	})
}

// mostRelated finds the changed row that shares most with a line of other code, by
// its own names or that of its function, and then with what was said of that line.
func (p pack) mostRelated(order []int, code, said string) (chunk, row int, related bool) {
	best := -1
	chunk = order[0]
	for _, i := range order {
		c := p[i]
		for n, r := range c.rows {
			if !r.Changed() || strings.TrimSpace(r.Text) == "" {
				continue
			}
			byCode := 2*sharedNames(c.file.Path, r.Text, code) + sharedNames(c.file.Path, c.functionAt(r), code)
			score := 4*byCode + 2*sharedNames(c.file.Path, r.Text, said)
			if r.Mark == lookups.Added {
				score++
			}
			if score > best {
				best = score
				chunk, row = i, n
				related = byCode > 0
			}
		}
	}
	return chunk, row, related
}

func (c chunk) functionAt(r lookups.Row) string {
	if c.source == nil {
		return ""
	}
	function, _ := c.source.Symbols.Enclosing(r.Number)
	return function.Name
}

// sharedNames counts the letters of the names that two texts have in common.
func sharedNames(path, a, b string) (letters int) {
	const shortest = 3
	inB := map[string]bool{}
	for _, word := range codenav.Words(b) {
		inB[word] = len(word) >= shortest
	}
	for _, word := range codenav.Words(a) {
		if inB[word] && !codenav.IsKeyword(path, word) {
			letters += len(word)
			inB[word] = false
		}
	}
	return letters
}

// cited is the line that a model names as path:line, if it was shown that line.
func (e *Engine) cited(ctx context.Context, p pack, shown []lookups.Lookup, see string) []lookups.Lookup {
	see = strings.NewReplacer(`"`, "", "`", "").Replace(strings.TrimSpace(see))
	colon := strings.LastIndexByte(see, ':')
	if colon < 0 {
		return nil
	}
	digits, _, _ := strings.Cut(strings.TrimSpace(see[colon+1:]), "-")
	line, _ := strconv.Atoi(digits) // no line is 0
	name := path.Clean(see[:colon])
	passages := append(p.passages(), passagesOf(shown)...)
	// The whole path, before one that only ends so.
	slices.SortStableFunc(passages, func(a, b lookups.Passage) int { return cmp.Compare(len(a.Path), len(b.Path)) })
	for _, passage := range passages {
		isLine := func(r lookups.Row) bool { return r.Side() == model.Right && r.Number == line }
		if !strings.HasSuffix("/"+passage.Path, "/"+name) || !slices.ContainsFunc(passage.Rows, isLine) {
			continue
		}
		if l, exists := e.code.Cite(ctx, passage.Path, line); exists {
			return []lookups.Lookup{l}
		}
	}
	return nil
}
