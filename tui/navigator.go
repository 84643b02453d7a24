package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// A navigator is the feature through which a screen asks for another.
type navigator struct {
	root    *root
	w       *ui.Workbench
	opening bool
	// waiting has opened, and show will put it on screen.
	waiting *app.Session
	show    func(*app.Session)
}

func (*navigator) Bindings() []keys.Binding { return nil }

func (n *navigator) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case ui.Handled, ui.Editing:
		n.showArrived()
	case ui.Leaving:
		if n.waiting != nil {
			n.waiting.Close()
		}
	case ui.Leave:
		n.root.next = n.leave
	case ui.Visit:
		msg.Request.PreferStored = true
		n.open("opening "+msg.Request.Target, n.root.push, func(ctx context.Context) (*app.Session, error) {
			return n.w.App.Open(ctx, msg.Request)
		})
	case ui.Reopen:
		if msg.Session != nil {
			n.root.next = func() { n.replace(msg.Session) }
			return
		}
		n.open("reloading", n.replace, n.w.Session.Reopen)
	}
}

func (n *navigator) open(label string, show func(*app.Session), open func(context.Context) (*app.Session, error)) {
	if n.opening || n.waiting != nil {
		return
	}
	n.opening, n.show = true, show
	n.w.ShowProgress(ui.Progress{ID: "open", Label: label})
	ui.Go(n.w, open, func(session *app.Session, err error) {
		n.opening = false
		n.w.EndProgress("open")
		if n.w.Fail(err); err == nil {
			n.waiting = session
			n.showArrived()
		}
	})
}

// showArrived waits while text is typed, or the rest of it would be taken for commands.
func (n *navigator) showArrived() {
	pane, session := n.w.Focused(), n.waiting
	if session == nil || n.root.next != nil || pane != nil && pane.Typing {
		return
	}
	n.waiting, n.root.next = nil, func() { n.show(session) }
}

func (n *navigator) replace(session *app.Session) {
	typedAhead := n.root.top().input
	n.root.pop()
	n.root.push(session)
	n.root.top().input = typedAhead
}

func (n *navigator) leave() {
	typedAhead := n.root.top().input
	if n.root.pop(); len(n.root.screens) > 0 {
		n.root.top().input = typedAhead
		n.root.top().w.Send(ui.Returned{})
	}
}
