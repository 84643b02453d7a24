// Package ui is what the workbench's features share.
//
// A feature is a package with a constructor that takes the [Workbench] and
// returns a [Feature]. It never imports another feature: it reads the shared
// state, opens panes, and sends the messages declared here.
//
// Everything runs on one goroutine, the update loop, and takes effect at once,
// so a key typed ahead meets the state that the key before it left. Anything
// slow leaves the loop through [Go] or [Workbench.Write]. Only Post and Reload
// may be called from elsewhere.
package ui

import (
	"context"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// A Feature is one part of the workbench.
type Feature interface {
	// Bindings lists all its actions, those of its panes too. Neither it nor the
	// constructor may read the Workbench or start work, since the key reference
	// calls them with no review open. Begin on Opened or Ready.
	Bindings() []keys.Binding
	// Update receives the messages of this package, and whatever Bubble Tea
	// sends other than key presses, pasted text and the mouse.
	Update(msg tea.Msg)
}

// A Workbench is one screen: a review at one head, or the inbox. A new head
// gets a new Workbench and new features, so none ever sees its Session change.
type Workbench struct {
	App *app.App
	// Session is nil in the inbox.
	Session *app.Session
	// State is what the store last said. It is replaced, never changed.
	State record.State
	// Pending is how much is yet to be sent, counted once since every frame shows it.
	Pending int
	// Files counts the change's files, for the same reason.
	Files int
	// Ready is set once every file is loaded and the findings are in place.
	Ready bool
	// Touched is set by the user's first key or click. From then on the view never moves by itself.
	Touched bool
	// Assisted is set once a model has been started on this screen.
	Assisted bool
	// Submitting is set while a submit runs. Leaving the screen would interrupt it.
	Submitting bool
	// Merging is the same for a merge.
	Merging bool
	// Reloading is set when the screen closes only to open again at a newer head.
	Reloading bool

	Theme  *theme.Theme
	Keys   *keys.Map
	Reader Reader

	panes
	cards
	status
	history
	*tasks

	loaded   atomic.Bool // State can be read without waiting for the change
	follow   func(context.Context) (record.State, error)
	features []Feature
	findings map[string]int // index into State.Findings, by ID
}

// New returns a Workbench with no features yet. Call Shutdown when done.
func New(ctx context.Context, a *app.App, session *app.Session, th *theme.Theme) *Workbench {
	return &Workbench{App: a, Session: session, Theme: th, tasks: newTasks(ctx)}
}

// Install adds features, and returns their bindings.
func (w *Workbench) Install(features ...Feature) []keys.Binding {
	var bindings []keys.Binding
	for _, f := range features {
		w.features = append(w.features, f)
		bindings = append(bindings, f.Bindings()...)
	}
	return bindings
}

// Send gives a message to every feature before it returns.
func (w *Workbench) Send(msg tea.Msg) {
	for _, f := range w.features {
		f.Update(msg)
	}
}

// Run runs an action by name as its key would, or says why it cannot.
func (w *Workbench) Run(name string) {
	b, ok := w.Keys.Named(name)
	if !ok {
		return
	}
	if reason := b.Unavailable(); reason != "" {
		w.Warn(reason)
		return
	}
	b.Run()
}

// Scopes lists the scopes whose keys apply now, innermost first.
func (w *Workbench) Scopes() []keys.Scope {
	var scopes []keys.Scope
	switch p := w.Focused(); {
	case p != nil && p.Typing:
		return append(append(scopes, p.Scopes...), keys.Typing, keys.Always)
	case p != nil:
		scopes = append(scopes, p.Scopes...)
		if p.Selection != nil {
			scopes = append(scopes, keys.Finding)
		}
		scopes = append(scopes, keys.Pane)
	case w.Reader != nil:
		scopes = append(scopes, w.Reader.Scopes()...)
		scopes = append(scopes, keys.Finding, keys.Diff)
	}
	return append(scopes, keys.Global, keys.Always)
}

// Finding returns the finding with an ID, or nil.
func (w *Workbench) Finding(id string) *model.Finding {
	if i, ok := w.findings[id]; ok {
		return &w.State.Findings[i]
	}
	return nil
}

func (w *Workbench) setState(state record.State) {
	w.State = state
	w.Pending = state.Pending()
	for _, f := range state.Findings {
		if state.PullRequest == nil && f.Pending() && state.Sent.Has(f) {
			w.Pending-- // a local note goes no further than the agent
		}
	}
	w.Files = len(w.Session.Source.Change().Files)
	w.findings = make(map[string]int, len(state.Findings))
	for i := range state.Findings {
		w.findings[state.Findings[i].ID] = i
	}
	w.Send(StateChanged{})
}
