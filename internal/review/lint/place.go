package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// The most that one tool's report may bring in. Each finding keeps a copy of its
// lines, which in minified code are the whole file.
const (
	maxFindings    = 10_000
	maxPlacedBytes = 32 << 20
)

// A finding is cut to these sizes, which a comment on GitHub can hold.
const (
	maxLines        = 200
	maxTitleBytes   = 240
	maxMessageBytes = 16 << 10
)

// Placed is a report laid over a change.
type Placed struct {
	// Inside are the findings on the change's hunks or on a whole changed file,
	// and Outside the others that were wanted.
	Inside, Outside []model.Finding
	// LeftOut counts the results outside the change that were not wanted.
	LeftOut int
	// Unplaced counts results with no such file or line, and Example names one.
	Unplaced int
	Example  string

	files  map[string]bool // the project's
	unread map[string]bool // by the tool or by us, or the two disagree about their lines
	read   map[string]bool // nil for all
	size   int             // of the findings' words and lines
}

// Read reports whether the tool read a file, so that whatever it does not report
// there is gone.
func (p Placed) Read(path string) bool {
	covered := p.read == nil || p.read[path]
	return p.files[path] && covered && !p.unread[path]
}

// Place turns a report's results into findings. One outside the change is kept
// only if wanted says so of its file and rule.
func (r Report) Place(change lifecycle.Snapshot, project Project, wanted func(path, rule string) bool) (Placed, error) {
	located := project.locate(r.names())
	p := Placed{files: project.Files, unread: map[string]bool{}}
	p.noteRead(r, change.Change, located)

	read := sourcesOf(change)
	byFile := map[string][]result{}
	for _, found := range r.results {
		path, known := located[found.path]
		if !known {
			p.unplaced(found)
			continue
		}
		found.related = nameRelated(found.related, located, read, found.fix.unit)
		byFile[path] = append(byFile[path], found)
	}
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		if err := p.placeInFile(change, path, r.Tool, byFile[path], read, wanted); err != nil {
			return Placed{}, err
		}
	}
	return p, nil
}

// names lists the files that a report mentions, as it spells them.
func (r Report) names() []string {
	names := slices.Concat(r.files, r.unread)
	for _, found := range r.results {
		names = append(names, found.path)
		for _, other := range found.related {
			names = append(names, other.path)
		}
	}
	return names
}

// noteRead works out on which files the report's silence is evidence.
func (p *Placed) noteRead(r Report, change model.Change, located map[string]string) {
	// A report none of whose files are here is about some other project.
	otherProject := len(r.files)+len(r.results) > 0 && len(located) == 0
	// What the tool could not open may have been a whole folder.
	lostFolder := slices.ContainsFunc(r.unread, func(name string) bool { return located[name] == "" })
	partial := r.Partial || otherProject || lostFolder
	if partial || r.files != nil {
		p.read = map[string]bool{}
	}
	for _, name := range r.files {
		p.read[located[name]] = !partial
	}
	for _, name := range r.unread {
		p.unread[located[name]] = true
	}
	for _, file := range change.Files {
		if !file.Readable() {
			p.unread[file.Path] = true
		}
	}
}

// sourcesOf reads a snapshot's files, and keeps the last one.
func sourcesOf(s lifecycle.Snapshot) func(path string) *source {
	var last *source
	var lastPath string
	return func(path string) *source {
		if last != nil && path == lastPath {
			return last
		}
		var content []byte
		var known bool
		if s.Content != nil {
			content, known = s.Content(path, model.Right)
		}
		last = newSource(path, content, known)
		lastPath = path
		return last
	}
}

func (p *Placed) placeInFile(change lifecycle.Snapshot, path, tool string, results []result, read func(string) *source, wanted func(path, rule string) bool) error {
	one, changed := oneFile(change, path)
	anchorAt := lifecycle.Anchorer(one)
	for _, found := range results {
		if !changed && !wanted(path, found.rule) {
			p.LeftOut++
			continue
		}
		found, inFile := read(path).settle(found)
		first, last, inside := found.linesIn(one.Change.Files[0])
		switch {
		case !inFile:
			p.unread[path] = true
			p.unplaced(found)
		case changed && inside:
			p.add(&p.Inside, found, anchorAt, path, tool, first, last)
		case wanted(path, found.rule):
			p.add(&p.Outside, found, anchorAt, path, tool, max(first, 1), max(last, 1))
		default:
			p.LeftOut++
		}
		if len(p.Inside)+len(p.Outside) > maxFindings {
			return fmt.Errorf("the report has more than %d results to import; turn some of the linter's rules off", maxFindings)
		}
		if p.size > maxPlacedBytes {
			return fmt.Errorf("the results and their lines come to more than %d MiB at %s; keep the linter off minified files", maxPlacedBytes>>20, path)
		}
	}
	return nil
}

// oneFile narrows a snapshot to one file, changed or not.
func oneFile(s lifecycle.Snapshot, path string) (one lifecycle.Snapshot, changed bool) {
	file, changed := s.Change.File(path)
	file.Path = path
	file.Status = cmp.Or(file.Status, model.Modified)
	s.Change.Files = []model.File{file}
	return s, changed
}

func (p *Placed) add(to *[]model.Finding, found result, anchorAt lifecycle.AnchorFunc, path, tool string, first, last int) {
	f := model.Finding{Source: model.FromImport, Origin: tool, Rule: found.rule, Severity: found.severity, Category: "lint"}
	if found.security {
		f.Category = "security"
	}
	var err error
	f.Anchor, f.Placement, err = anchorAt(path, model.Right, first, min(last, first+maxLines-1))
	if err != nil {
		p.unread[path] = true
		p.unplaced(found)
		return
	}
	suggest(&f, found.fix, anchorAt)
	if f.Suggestion != nil {
		found.fix = fix{}
	}
	f.Title, f.Body = found.words(tool)
	*to = append(*to, f)
	for _, text := range slices.Concat(f.Anchor.Before, f.Anchor.Text, f.Anchor.After, []string{f.Body, f.Rule}) {
		p.size += len(text)
	}
}

func (p *Placed) unplaced(found result) {
	p.Unplaced++
	if p.Example == "" && found.path != "" {
		p.Example = strings.TrimSuffix(fmt.Sprintf("%s:%d", safetext.Shorten(found.path, maxTitleBytes), found.at.startLine), ":0")
	}
}

// linesIn narrows a result that reaches into a hunk to its lines there.
func (r result) linesIn(file model.File) (first, last int, inside bool) {
	first = r.at.startLine
	last = r.at.lastLine()
	if first == 0 {
		return 0, 0, true
	}
	i, _ := slices.BinarySearchFunc(file.Hunks, first, func(h model.Hunk, line int) int { return h.NewStart + h.NewLines - 1 - line })
	if i == len(file.Hunks) || file.Hunks[i].NewStart > last || file.Hunks[i].NewLines == 0 {
		return first, last, false
	}
	h := file.Hunks[i]
	return max(first, h.NewStart), min(last, h.NewStart+h.NewLines-1), true
}

// words ends the body with what has no other place: cell, related places, fix and rule.
func (r result) words(tool string) (title, body string) {
	message := filled(safetext.Shorten(strings.TrimSpace(r.message), maxMessageBytes), r.arguments)
	message = safetext.Shorten(strings.TrimSpace(strings.ReplaceAll(message, "\r\n", "\n")), maxMessageBytes)
	message, places := withoutLinks(message, r.related)
	title, body, _ = strings.Cut(message, "\n")
	if len(title) > maxTitleBytes {
		title = safetext.Shorten(title, maxTitleBytes)
		body = message
	}
	credit := safetext.Shorten(strings.TrimSpace(tool+" "+r.rule), maxTitleBytes)
	if strings.HasPrefix(r.link, "https://") && len(r.link) < maxPathBytes && !strings.ContainsAny(credit+r.link, "[]()<>\n") {
		credit = "[" + credit + "](" + strings.ReplaceAll(r.link, " ", "%20") + ")"
	}
	parts := []string{strings.TrimSpace(body)}
	if r.cellLine > 0 {
		parts = append(parts, fmt.Sprintf("It is at line %d, which may be counted within a cell.", r.cellLine))
	}
	parts = append(parts, describeRelated(places), r.fix.asText(tool), credit)
	return title, strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

// suggest adds a fix to a finding, widening it to the fix's lines. A fix that
// is in doubt, lies elsewhere, or would take the finding off the diff, is not added.
func suggest(f *model.Finding, with fix, anchorAt lifecycle.AnchorFunc) {
	if len(with.edits) == 0 || with.doubtful || f.Anchor.Line == 0 {
		return
	}
	first, last := with.lines()
	elsewhere := first > f.Anchor.Line+1 || last < f.Anchor.StartLine-1
	if first < 1 || last-first >= maxLines || elsewhere {
		return
	}
	anchor, placement, err := anchorAt(f.Anchor.Path, model.Right, min(first, f.Anchor.StartLine), max(last, f.Anchor.Line))
	if err != nil || placement != f.Placement {
		return
	}
	if text, ok := with.apply(anchor.Text, anchor.StartLine); ok && len(text) <= maxMessageBytes {
		f.Anchor = anchor
		f.Suggestion = &text
	}
}
