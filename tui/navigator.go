package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// openID is that of the navigator's progress and its offer.
const openID = "open"

// A navigator is the feature through which a screen asks for another.
type navigator struct {
	root       *root
	w          *ui.Workbench
	transition *transition // nil unless a screen has been asked for
	// warned is set once the user has been told that leaving interrupts this submit.
	warned bool
}

// A transition is a change of screen that has to wait for its session.
type transition struct {
	// doing is said while the session opens, and done while it waits to be shown.
	doing, done string
	show        func(*app.Session)
	// focused and rail are the panes that the user asked from.
	focused, rail *ui.Pane
	arrived       *app.Session
}

func (*navigator) Bindings() []keys.Binding { return nil }

func (n *navigator) Update(msg tea.Msg) {
	sending := underWay(n.w)
	n.warned = n.warned && sending != ""
	switch msg := msg.(type) {
	case ui.Leaving:
		if n.transition != nil && n.transition.arrived != nil {
			n.transition.arrived.Close()
		}
	case ui.Leave:
		n.warned = sending != "" && !n.warned
		if n.warned {
			n.w.Warn("A " + sending + " is under way. Wait for it, or press " + n.w.Keys.Key("quit") + " again to interrupt it.")
			return
		}
		n.root.next = n.leave
	case ui.Visit:
		msg.Request.PreferStored = true
		show := n.root.push
		if msg.Instead {
			show = n.replace
		}
		n.begin(&transition{doing: "opening " + msg.Request.Target, done: "Opened", show: show},
			func(ctx context.Context) (*app.Session, error) { return n.w.App.Open(ctx, msg.Request, app.Listed) })
	case ui.ShowInbox:
		n.root.next = n.showInbox
	case ui.Reopen:
		n.reopen(msg.Session)
	}
}

// underWay names what leaving the screen would interrupt, if anything.
func underWay(w *ui.Workbench) string {
	switch {
	case w.Submitting:
		return "submit"
	case w.Merging:
		return "merge"
	}
	return ""
}

func (n *navigator) reopen(session *app.Session) {
	switch {
	case session == nil:
		n.begin(&transition{doing: "reloading", done: "Reloaded", show: n.replace}, n.w.Session.Reopen)
	case n.root.top().closed: // asked by a pane that closed with its screen
		session.Close()
	default:
		n.root.next = func() { n.replace(session) }
	}
}

// begin starts a transition. Asking again only renews the user's consent to the one under way.
func (n *navigator) begin(t *transition, open func(context.Context) (*app.Session, error)) {
	if n.transition == nil {
		n.transition = t
		n.w.ShowProgress(ui.Progress{ID: openID, Label: t.doing})
		ui.Go(n.w, open, func(session *app.Session, err error) {
			n.w.EndProgress(openID)
			if err != nil {
				n.transition = nil
				n.w.Fail(err)
				return
			}
			t.arrived = session
		})
	}
	n.transition.focused = n.w.Focused()
	_, n.transition.rail = n.w.Stack()
}

// arrive ends a transition whose session has opened, and reports whether it did. It
// waits for a submit, for any pane that the user has opened since, and for a
// write, which may be about to open one.
func (n *navigator) arrive() bool {
	t := n.transition
	if t == nil || t.arrived == nil || n.w.Writing() {
		return false
	}
	if sending := underWay(n.w); sending != "" {
		n.w.Offer(ui.Offer{ID: openID, Text: t.done + "; it shows once the " + sending + " has finished.", Tone: ui.Warning, Urgent: true})
		return false
	}
	if _, rail := n.w.Stack(); n.w.Focused() != t.focused || (rail != nil && rail != t.rail) {
		n.w.Offer(ui.Offer{ID: openID, Text: t.done + "; it shows when this pane is closed.", Tone: ui.Warning, Urgent: true})
		return false
	}
	n.transition = nil
	n.w.Withdraw(openID)
	t.show(t.arrived)
	return true
}

// replace hands the new screen the keys typed ahead, and the notice that the
// user may not have read yet.
func (n *navigator) replace(session *app.Session) {
	typedAhead := n.root.top().input
	notice, _, _ := n.w.Status()
	n.w.Reloading = true
	n.root.pop()
	n.root.push(session)
	n.root.top().input = typedAhead
	if notice.Text != "" {
		n.root.top().w.Show(notice)
	}
}

func (n *navigator) leave() {
	typedAhead := n.root.top().input
	n.root.pop()
	if len(n.root.screens) > 0 {
		n.root.top().input = typedAhead
		n.root.top().w.Send(ui.Returned{})
	}
}

// showInbox goes back to the inbox that the user came from, or else opens one.
func (n *navigator) showInbox() {
	typedAhead := n.root.top().input
	for len(n.root.screens) > 0 && n.root.top().w.Session != nil {
		n.root.pop()
	}
	if len(n.root.screens) == 0 {
		n.root.push(nil)
	}
	n.root.top().input = typedAhead
	n.root.top().w.Send(ui.Returned{})
}
