package submission

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// place finds the nearest form of a finding that the host will take: on its
// lines, in the review's body, or on its file.
func (b *builder) place(f model.Finding) {
	f.Posting = &model.Posting{Round: b.round.Number}
	why := b.inPlace(f)
	switch {
	case why == "":
	case b.inBody(f):
		b.note(f, why+", so it goes in the review's body")
	case b.onFile(f):
		b.note(f, why+" and the review's body is full, so it goes on the file")
	default:
		b.hold(f, why+" and the review's body is full; the next submit sends it")
		return
	}
	b.visible = append(b.visible, f)
}

// inPlace puts a finding where it belongs, or says why it cannot.
func (b *builder) inPlace(f model.Finding) (why string) {
	a := f.Anchor
	file, changed := b.files[a.Path]
	refusal := b.refused.byKey[threadKey(f.UID, a.Line)]
	switch {
	case f.Placement == model.Outdated:
		return "its code is gone"
	case f.Placement == model.WholeChange:
		return "it is about the whole change"
	case !changed:
		return "its file is not part of the change"
	case refusal != "":
		return b.host.name() + " would not take it there (" + refusal + ")"
	case a.Line == 0 && b.host.Traits.NoFileComments:
		return b.host.name() + " has no comments on a whole file"
	case a.Line == 0:
		b.addComment(f, 0, 0, true)
		return ""
	}
	start, end, ok := withinOneHunk(file, a)
	if !ok {
		return "its lines are outside the diff"
	}
	whole := start == a.StartLine && end == a.Line
	switch {
	case b.host.Traits.NoRanges && a.StartLine < a.Line:
		b.note(f, fmt.Sprintf("%s has no comments on a range, so it goes on line %d and names its lines", b.host.name(), end))
		start = end
		whole = false
	case !whole:
		b.note(f, fmt.Sprintf("%s takes a range only within one hunk, so it goes on lines %d-%d", b.host.name(), start, end))
	}
	b.addComment(f, start, end, whole)
	return ""
}

// withinOneHunk narrows an anchor to its part in the last hunk that it touches.
func withinOneHunk(file model.File, a model.Anchor) (start, end int, ok bool) {
	for _, h := range slices.Backward(file.Hunks) {
		first, last := h.NewStart, h.NewStart+h.NewLines-1
		if a.Side == model.Left {
			first, last = h.OldStart, h.OldStart+h.OldLines-1
		}
		start = max(a.StartLine, first)
		end = min(a.Line, last)
		if start <= end {
			return start, end, true
		}
	}
	return 0, 0, false
}

func (b *builder) inBody(f model.Finding) bool {
	text := b.writer.Finding(f, false)
	body, fits := post.Append(b.plan.Body, text.Text)
	if fits {
		b.plan.Body = body
		b.plan.InBody = append(b.plan.InBody, f.ID)
		b.note(f, text.Notes...)
	}
	return fits
}

func (b *builder) onFile(f model.Finding) bool {
	if _, changed := b.files[f.Anchor.Path]; !changed || b.host.Traits.NoFileComments || b.refused.byKey[threadKey(f.UID, 0)] != "" {
		return false
	}
	b.addComment(f, 0, 0, false)
	return true
}

func (b *builder) addComment(f model.Finding, start, end int, inPlace bool) {
	text := b.writer.Finding(f, inPlace)
	b.note(f, text.Notes...)
	c := Comment{FindingID: f.ID, Path: f.Anchor.Path, Side: f.Anchor.Side, Body: text.Text, uid: f.UID}
	file := b.files[c.Path]
	c.located = forge.NewThread{Commit: b.Change.Head, OldPath: file.OldPath, First: diffLine(file, c.Side, start), Last: diffLine(file, c.Side, end)}
	if end > 0 {
		c.Line = &end
	}
	if start < end {
		c.StartLine = &start
	}
	b.plan.Comments = append(b.plan.Comments, c)
}

// diffLine is zero for a line outside the hunks.
func diffLine(file model.File, side model.Side, number int) forge.DiffLine {
	at := slices.IndexFunc(file.Hunks, func(h model.Hunk) bool { return h.Holds(side, number) })
	if at < 0 {
		return forge.DiffLine{}
	}
	hunk := file.Hunks[at]
	next := forge.DiffLine{Old: hunk.OldStart, New: hunk.NewStart}
	for _, line := range hunk.Lines {
		if line.Number(side) == number {
			next.Changed = line.Added() || line.Deleted()
			next.Text = strings.TrimSuffix(line.Text, "\r")
			return next
		}
		if !line.Added() {
			next.Old++
		}
		if !line.Deleted() {
			next.New++
		}
	}
	return forge.DiffLine{}
}
