package ui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/model"
)

// What happens to a screen, in the order that it happens.
type (
	// Opened comes first. The files are listed, and have no hunks yet.
	Opened struct{}
	// FileLoaded brings the hunks of the file at Index in the list.
	FileLoaded struct {
		Index int
		File  model.File
	}
	// Ready comes once, when Workbench.Ready is set.
	Ready struct{}
	// StateChanged says that Workbench.State was read again.
	StateChanged struct{}
	// ThemeChanged says that whatever was drawn in the old Theme is stale.
	ThemeChanged struct{}
	// Dragged says that the mouse was released over the diff, and with which
	// modifiers it was pressed. What it selected is the Selection.
	Dragged struct{ Mod tea.KeyMod }
	// Pointed says that the user clicked on the code of the line that the diff's
	// cursor was on already, at this byte of it, counted from 1.
	Pointed struct{ Column int }
	// Handled follows each key or mouse event, which may have moved the Selection.
	Handled struct{}
	// Editing names the draft that is in the editor, or none.
	Editing struct{ DraftID string }
	// Deciding says that a decision on the Selection is about to be written.
	Deciding struct{}
	// Returned tells the inbox that the user has left the review that it opened.
	Returned struct{}
	// Leaving comes last. A Write made now is still carried out.
	Leaving struct{}
)

// What a feature may ask of the others, with Workbench.Send.
type (
	// Compose opens the editor, which keeps the Draft on disk as it is typed. A
	// stored draft of the same kind, finding and place is taken up instead.
	Compose struct{ Draft model.Draft }
	// Insert types text into the editor, which opens on a comment at Anchor
	// unless it is open already.
	Insert struct {
		Text   string
		Anchor model.Anchor
	}
	// Browse opens any file of the repository at an anchor, over the diff.
	Browse struct{ Anchor model.Anchor }
	// Visit opens a review on top of this screen or, with Instead, in its place.
	Visit struct {
		Request app.Request
		Instead bool
	}
	// ShowInbox closes every review, and shows the inbox.
	ShowInbox struct{}
	// Reopen replaces this screen with the same review at its newest head.
	// Session is that head's, if the sender has it open already.
	Reopen struct{ Session *app.Session }
	// Leave closes this screen.
	Leave struct{}
)

// What a Pane's Input receives, besides keys that have no binding and pasted text.
type (
	// Move asks for the cursor to go down, or up when negative.
	Move struct {
		Rows int
		// Pages counts screens of the pane's own height.
		Pages float64
	}
	// Click is a press of the left button, counted from the pane's first cell.
	Click struct{ X, Y int }
	// Confirm is the enter key in a pane of the scope keys.Prompt.
	Confirm struct{}
)

// Distance is the rows to go in a pane that shows so many at once.
func (m Move) Distance(page int) int { return m.Rows + int(m.Pages*float64(page)) }

// CommentOn begins a comment on an anchor's lines, as they are now.
func CommentOn(at model.Anchor, body string) Compose {
	place := model.Anchor{Path: at.Path, Side: at.Side, StartLine: at.StartLine, Line: at.Line}
	return Compose{model.Draft{Kind: model.DraftComment, Anchor: place, Wording: model.Wording{Body: body}}}
}

// EditBody begins an edit of the review's body, given that as it is stored.
func EditBody(body string) Compose {
	stored := model.Wording{Body: body}
	return Compose{model.Draft{Kind: model.DraftBody, Wording: stored, Base: stored}}
}
