package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A message is cut at these lengths, which GitHub's comments can hold.
const (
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

	doubtful map[string]bool // files that the report and the change disagree about
	read     map[string]bool // nil for all
}

// Read reports whether the tool read a file, so that whatever it does not report
// there is gone.
func (p Placed) Read(path string) bool { return !p.doubtful[path] && (p.read == nil || p.read[path]) }

// Place turns a report's results into findings. One outside the change is kept
// only if wanted says so of its file and rule.
func (r Report) Place(at lifecycle.Snapshot, project Project, wanted func(path, rule string) bool) Placed {
	names := slices.Clone(r.files)
	for _, found := range r.results {
		names = append(names, found.path)
	}
	located, changed := project.locate(names), map[string]model.File{}
	for _, file := range at.Change.Files {
		changed[file.Path] = file
	}

	p := Placed{doubtful: map[string]bool{}}
	// A report none of whose files are here is about some other project.
	if r.Partial || r.files != nil || len(names) > 0 && len(located) == 0 {
		p.read = map[string]bool{}
	}
	for _, name := range r.files {
		p.read[located[name]] = !r.Partial
	}
	for _, found := range r.results {
		path, known := located[found.path]
		first, last, inside := found.linesIn(changed[path])
		if known && !inside && !wanted(path, found.rule) {
			p.LeftOut++
			continue
		}
		f := found.finding(r.Tool)
		var err error
		if f.Anchor, f.Placement, err = lifecycle.AnchorAt(at, path, model.Right, first, last); err != nil {
			p.Unplaced, p.doubtful[path] = p.Unplaced+1, true
			p.Example = cmp.Or(p.Example, fmt.Sprintf("%s:%d", clip(found.path, maxTitleBytes), first))
			continue
		}
		if suggest(&f, found.fix, at); inside {
			p.Inside = append(p.Inside, f)
		} else {
			p.Outside = append(p.Outside, f)
		}
	}
	return p
}

// linesIn narrows a result that reaches into a hunk to its lines there.
func (r result) linesIn(file model.File) (first, last int, inside bool) {
	first, last = r.at.startLine, r.at.lastLine()
	if first == 0 {
		return 0, 0, file.Path != ""
	}
	i, _ := slices.BinarySearchFunc(file.Hunks, first, func(h model.Hunk, line int) int { return h.NewStart + h.NewLines - 1 - line })
	if i == len(file.Hunks) || file.Hunks[i].NewStart > last || file.Hunks[i].NewLines == 0 {
		return first, last, false
	}
	h := file.Hunks[i]
	return max(first, h.NewStart), min(last, h.NewStart+h.NewLines-1), true
}

func (r result) finding(tool string) model.Finding {
	message := clip(strings.TrimSpace(strings.ReplaceAll(r.message, "\r\n", "\n")), maxMessageBytes)
	title, body, _ := strings.Cut(message, "\n")
	if len(title) > maxTitleBytes {
		title, body = clip(title, maxTitleBytes), message
	}
	credit := clip(strings.TrimSpace(tool+" "+r.rule), maxTitleBytes)
	if strings.HasPrefix(r.link, "https://") && len(r.link) < maxPathBytes && !strings.ContainsAny(credit+r.link, "[]()<>\n") {
		credit = "[" + credit + "](" + strings.ReplaceAll(r.link, " ", "%20") + ")"
	}
	f := model.Finding{
		Source: model.FromImport, Origin: tool, Rule: r.rule, Severity: r.severity, Category: "lint",
		Wording: model.Wording{Title: title, Body: strings.TrimSpace(body + "\n\n" + credit)},
	}
	if r.security {
		f.Category = "security"
	}
	return f
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// suggest adds a fix to a finding, widening it to the fix's lines. A fix that
// lies elsewhere, or would take the finding off the diff, is left out.
func suggest(f *model.Finding, with fix, at lifecycle.Snapshot) {
	if len(with.edits) == 0 || f.Anchor.Line == 0 {
		return
	}
	first, last := with.lines()
	if first < 1 || first > f.Anchor.Line+1 || last < f.Anchor.StartLine-1 {
		return
	}
	anchor, placement, err := lifecycle.AnchorAt(at, f.Anchor.Path, model.Right, min(first, f.Anchor.StartLine), max(last, f.Anchor.Line))
	if err != nil || placement != f.Placement {
		return
	}
	if text, ok := with.apply(anchor.Text, anchor.StartLine); ok && len(text) <= maxMessageBytes {
		f.Anchor, f.Suggestion = anchor, &text
	}
}
