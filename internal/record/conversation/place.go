package conversation

import (
	"cmp"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// hunkContext is how many lines above a thread's own are taken from its hunk.
const hunkContext = 5

// A Placer anchors remarks that are new to this machine.
type Placer struct {
	now       lifecycle.Snapshot
	head      string
	rounds    []model.Round
	snapshots map[string]lifecycle.Snapshot // by head
	trackers  map[string]*lifecycle.Tracker // by head
}

// NewPlacer takes the change on screen, the head that the host's line numbers
// refer to, and the conversation's rounds.
func NewPlacer(now lifecycle.Snapshot, head string, rounds []model.Round) *Placer {
	p := &Placer{now, head, rounds, map[string]lifecycle.Snapshot{}, map[string]*lifecycle.Tracker{}}
	p.Add(now)
	return p
}

// Add gives the placer the change as it was at another head.
func (p *Placer) Add(s lifecycle.Snapshot) { p.snapshots[s.Change.Head] = s }

// Head is the host's head.
func (p *Placer) Head() string { return p.head }

// KeyOf is the key of a head's snapshot, or empty if the placer has none.
func (p *Placer) KeyOf(head string) string { return p.snapshots[head].Key }

// Place gives a remark the code that it was written on, and an anchor from which
// a lifecycle.Tracker finds where that is now.
func (p *Placer) Place(f model.Finding) model.Finding {
	head := ""
	if f.Posting != nil {
		head = f.Posting.Head
	} else if f.Thread != nil {
		head = f.Thread.OriginalCommit
	}
	then, known := p.snapshots[head]
	if at := f.Anchor; known && f.Placement != model.Outdated {
		if anchor, placement, err := lifecycle.AnchorAt(then, at.Path, at.Side, at.StartLine, at.Line); err == nil {
			f.Anchor = anchor
			f.Verified = anchor
			f.Cited = review.ReadCitation(then, f)
			f.Placement = placement
			return f
		}
	}
	return p.placeByThread(f)
}

// placeByThread makes do with what the host kept of a commit that is gone.
func (p *Placer) placeByThread(f model.Finding) model.Finding {
	thread := f.Thread
	if f.Placement == model.WholeChange {
		return f
	}
	if f.Anchor.Line == 0 {
		f.Placement = model.WholeFile
		return f
	}
	if thread == nil || thread.OriginalLine == 0 {
		f.Placement = model.Outdated
		return f
	}
	f.Anchor = anchorInHunk(*thread)
	f.Placement = model.Inline
	f.Verified = f.Anchor
	if thread.Line > 0 && p.head == p.now.Change.Head {
		if anchor, placement, err := lifecycle.AnchorAt(p.now, thread.Path, thread.Side, thread.StartLine, thread.Line); err == nil {
			f.Anchor = anchor
			f.Placement = placement
		}
	}
	return f
}

// anchorInHunk reads a thread's hunk, which ends at the thread's last line and
// so is shorter than its header says.
func anchorInHunk(t model.Thread) model.Anchor {
	a := model.Anchor{Path: t.Path, Side: t.Side, StartLine: cmp.Or(t.OriginalStartLine, t.OriginalLine), Line: t.OriginalLine}
	changed := map[model.Side]string{model.Left: "-", model.Right: "+"}[t.Side]
	var rows []string
	for row := range strings.SplitSeq(t.DiffHunk, "\n") {
		if strings.HasPrefix(row, " ") || (strings.HasPrefix(row, changed) && row != "") {
			rows = append(rows, row)
		}
	}
	first := max(len(rows)-(a.Line-a.StartLine+1), 0)
	for _, row := range rows[max(first-hunkContext, 0):first] {
		a.Before = append(a.Before, row[1:])
	}
	for _, row := range rows[first:] {
		a.Text = append(a.Text, row[1:])
		a.Deleted = a.Deleted || row[0] == '-'
	}
	if len(a.Text) > 0 {
		a.StartLine = a.Line - len(a.Text) + 1
	}
	return a
}
