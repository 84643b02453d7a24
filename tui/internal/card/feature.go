package card

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// maxWidth keeps prose readable on a wide screen.
const maxWidth = 110

// diffCards is the feature that keeps the diff's cards in step with the state.
type diffCards struct {
	w *ui.Workbench
	// flipped holds the findings that the user folded or unfolded, with how each
	// would be otherwise. When that changes, as on a rejection, it counts again.
	flipped map[string]bool
	editing string // this draft is in the editor, and needs no card
	under   string // the card that the cursor was on
	cache   Cache
	// framed keeps whole cards until the next refresh: one frame measures each many times.
	framed map[frameKey][]string

	claims      map[string]*[]model.Hunk // by finding
	stopLoading func()
}

type frameKey struct {
	id      string
	width   int
	focused bool
}

// New returns the feature that puts cards in the diff.
func New(w *ui.Workbench) ui.Feature {
	return &diffCards{w: w, flipped: map[string]bool{}, framed: map[frameKey][]string{}}
}

func (d *diffCards) Bindings() []keys.Binding {
	return []keys.Binding{{
		Name: "fold-finding", Scope: keys.Finding, Keys: []string{"enter"},
		Help: "fold or unfold the finding", Disabled: d.needCard, Run: d.flip,
	}}
}

func (d *diffCards) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case ui.Editing:
		if msg.DraftID != d.editing {
			d.editing = msg.DraftID
			d.refresh()
		}
	case ui.Handled:
		if id := d.w.Reader.Cursor().CardID; id != d.under {
			d.under = id
			d.markRead()
		}
	case ui.StateChanged:
		d.loadClaims()
		d.refresh()
	case ui.ThemeChanged:
		d.cache = Cache{}
		d.refresh()
	}
}

func (d *diffCards) needCard() string {
	if d.w.Focused() != nil {
		return "Findings fold in the diff."
	}
	return d.w.NeedFinding()
}

func (d *diffCards) flip() {
	s := Subject{Finding: *d.w.Selection().Finding}
	if d.isFolded(s) == StartsFolded(s) {
		d.flipped[s.ID] = StartsFolded(s)
	} else {
		delete(d.flipped, s.ID)
	}
	d.refresh()
	d.w.Reader.RevealCard(s.ID)
	d.markRead()
}

// markRead takes the thread under the cursor as read, if all of it is on screen.
// It is for when the user has just gone there, so that an answer which arrives
// under a resting cursor still holds back the actions on its thread.
func (d *diffCards) markRead() {
	f := d.w.Finding(d.w.Reader.Cursor().CardID)
	if f == nil || f.Thread == nil {
		return
	}
	inFullView := d.w.Reader.CursorInFull() && d.w.Focused() == nil && !d.isFolded(Subject{Finding: *f})
	if !inFullView {
		return
	}
	if unread := f.Thread.Unread(); len(unread) > 0 {
		shown := []submission.Answer{{FindingID: f.ID, CommentID: unread[len(unread)-1].ID}}
		d.w.Write(func(ctx context.Context) error { return d.w.Session.Outbox.ReadAnswers(ctx, shown) }, nil)
	}
}

func (d *diffCards) isFolded(s Subject) bool {
	usual := StartsFolded(s)
	if was, ok := d.flipped[s.ID]; ok && was == usual {
		return !usual
	}
	return usual
}

func (d *diffCards) refresh() {
	w := d.w
	clear(d.framed)
	cards := make([]ui.Card, 0, len(w.State.Findings)+len(w.State.Drafts))
	subject := Subjects(w)
	for i := range w.State.Findings {
		f := &w.State.Findings[i]
		if deleted(*f) {
			continue
		}
		cards = append(cards, ui.Card{
			ID: f.ID, Anchor: f.Anchor, Placement: f.Placement, Stop: w.State.Awaits(*f),
			Render: func(width int, focused bool) []string {
				key := frameKey{f.ID, min(width, maxWidth), focused}
				return d.keep(key, func() []string { return d.finding(subject(*f), key.width, focused) })
			},
		})
	}
	for _, draft := range w.State.Drafts {
		card := ui.Card{ID: ui.DraftCard(draft), Anchor: draft.Anchor, Placement: draft.Placement, Stop: true}
		if f := w.Finding(draft.FindingID); f != nil {
			card.Anchor = f.Anchor
			card.Placement = f.Placement
		}
		card.Render = func(width int, focused bool) []string {
			width = min(width, maxWidth)
			return draftFrame(w.Theme, draft, focused).Around(d.cache.Draft(w, draft, width-widget.FrameWidth), width)
		}
		hasPlace := card.Anchor.Path != "" || card.Placement == model.WholeChange
		if hasPlace && draft.ID != d.editing {
			cards = append(cards, card)
		}
	}
	d.pinToFirstFile(cards)
	w.SetCards(cards)
}

// pinToFirstFile gives a place to the cards that are about the whole change.
func (d *diffCards) pinToFirstFile(cards []ui.Card) {
	for i := range cards {
		if card := &cards[i]; card.Placement == model.WholeChange {
			card.Anchor.Path = card.Anchor.Where() // a heading of its own, if no file is changed
			if files := d.w.Session.Source.Change().Files; len(files) > 0 {
				card.Anchor.Path = files[0].Path
			}
		}
	}
}

func (d *diffCards) keep(key frameKey, draw func() []string) []string {
	if _, kept := d.framed[key]; !kept {
		if len(d.framed) >= maxCached {
			clear(d.framed)
		}
		d.framed[key] = draw()
	}
	return d.framed[key]
}

func (d *diffCards) finding(s Subject, width int, focused bool) []string {
	s.Claimed = d.claims[s.ID]
	if d.isFolded(s) {
		return []string{folded(d.w.Theme, s, width, focused)}
	}
	return frame(d.w.Theme, s, focused).Around(d.cache.Finding(d.w, s, width-widget.FrameWidth), width)
}

// Subjects returns a function that completes findings from the current state.
func Subjects(w *ui.Workbench) func(model.Finding) Subject {
	actions := map[string][]model.Action{}
	for _, a := range w.State.Actions {
		actions[a.FindingID] = append(actions[a.FindingID], a)
	}
	round := w.State.Round().Number
	local := w.Session.Target().Kind != app.PullRequest
	state := w.State
	return func(f model.Finding) Subject {
		return Subject{Finding: f, Actions: actions[f.ID], Reactions: threadReactions(state, f), Round: round, Local: local, Sent: state.Sent.Has(f)}
	}
}
