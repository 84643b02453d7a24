package ui

import (
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
)

// A Reader is the feature that shows the change: the file tree and the diff.
// Its Update also gets the mouse, counted from its own first cell, and keys
// that have no binding.
type Reader interface {
	Feature
	// View returns height rows of exactly width cells.
	View(width, height int) []string
	// Scopes lists its own scopes that apply now, innermost first.
	Scopes() []keys.Scope
	// SetCards replaces the cards, and leaves the view and the cursor in place.
	SetCards([]Card)
	Cursor() Cursor
	// CursorInFull reports whether all of what the cursor is on is on screen.
	CursorInFull() bool
	// ColumnAt is the byte of the cursor's line, from 1, that a cell shows, or 0.
	ColumnAt(x, y int) int
	// PastLine is the cursor's line in the view of one commit, numbered as in that
	// commit's file, if the new code does not have it.
	PastLine() (model.File, model.Anchor, bool)
	ClearSelection()
	// Reveal scrolls to an anchor and highlights it.
	Reveal(model.Anchor)
	// RevealCard scrolls to a card and puts the cursor on it.
	RevealCard(id string)
}

// A Card is something drawn under a line of the diff, or at the top of a file.
type Card struct {
	ID        string
	Anchor    model.Anchor
	Placement model.Placement
	// Stop is set when the keys for the next and previous finding stop here.
	Stop bool
	// Render is slow the first time only, so call it for visible cards.
	Render func(width int, focused bool) []string
}

// A Cursor is where the user is in the diff. Its lines are 0 on a file's header.
type Cursor struct {
	Path            string
	Side            model.Side
	StartLine, Line int
	CardID          string
}

// A Selection is what an action applies to.
type Selection struct {
	// Anchor has a path, a side and lines. On a card it is the card's; its Line
	// is 0 for a whole file, and its Path is empty when nothing is selected.
	Anchor  model.Anchor
	Finding *model.Finding
	Draft   *model.Draft
	// Marked holds the findings chosen for a bulk decision.
	Marked []*model.Finding
}

// DraftCard is the ID of a draft's card. A finding's card has the finding's ID.
func DraftCard(d model.Draft) string { return "draft:" + d.ID }

// Selection is what the innermost pane that selects has selected, or else what
// is under the cursor in the diff.
func (w *Workbench) Selection() Selection {
	if p := w.selecting(); p != nil {
		return p.Selection()
	}
	if w.Reader == nil {
		return Selection{}
	}
	return w.SelectionAt(w.Reader.Cursor())
}

// SelectionAt is what lies under a cursor.
func (w *Workbench) SelectionAt(at Cursor) Selection {
	if f := w.Finding(at.CardID); f != nil {
		return Selection{Anchor: f.Anchor, Finding: f}
	}
	for i, d := range w.State.Drafts {
		if DraftCard(d) == at.CardID {
			return Selection{Anchor: d.Anchor, Draft: &w.State.Drafts[i]}
		}
	}
	return Selection{Anchor: model.Anchor{Path: at.Path, Side: at.Side, StartLine: at.StartLine, Line: at.Line}}
}

// NeedFinding is a Binding.Disabled for an action on a finding.
func (w *Workbench) NeedFinding() string {
	if w.Selection().Finding == nil {
		return "Select a finding first."
	}
	return ""
}

// NeedFile is a Binding.Disabled for an action on a file or its lines.
func (w *Workbench) NeedFile() string {
	if w.Selection().Anchor.Path == "" {
		return "Select a file first."
	}
	return ""
}

// NeedLines is a Binding.Disabled for an action on lines of code.
func (w *Workbench) NeedLines() string {
	if w.Selection().Anchor.Line == 0 {
		return "Move to a line of code first."
	}
	return ""
}

// NeedReady is a Binding.Disabled for an action on the whole change.
func (w *Workbench) NeedReady() string {
	if !w.Ready {
		return "The change is still loading."
	}
	return ""
}
