// Package tour leads through a change stop by stop, on a rail beside the diff.
package tour

import (
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const scope keys.Scope = "The tour"

const (
	railWidth = 36
	id        = "tour" // of its offer and its progress
)

type feature struct {
	w    *ui.Workbench
	pane *ui.Pane

	tour       agent.Tour
	err        error // why the author's tour cannot be read
	current    int
	generating bool
	// stopOfRow maps the rows last drawn to their stops, for the mouse.
	stopOfRow []int
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature {
	f := &feature{w: w}
	f.pane = &ui.Pane{Title: "Tour", Layout: ui.Rail, Width: railWidth, Scopes: []keys.Scope{scope}, View: f.view, Input: f.input}
	return f
}

func (f *feature) Bindings() []keys.Binding {
	return []keys.Binding{
		{Name: "tour", Scope: keys.Diff, Group: string(scope), Keys: []string{"T"},
			Help: "open the tour", Disabled: f.w.NeedReady, Run: f.open},
		{Name: "next-stop", Scope: keys.Diff, Group: string(scope), Keys: []string{")"},
			Help: "next stop of the tour", Disabled: f.needStops, Run: func() { f.step(1) }},
		{Name: "previous-stop", Scope: keys.Diff, Group: string(scope), Keys: []string{"("},
			Help: "previous stop of the tour", Disabled: f.needStops, Run: func() { f.step(-1) }},
		{Name: "tour-show", Scope: scope, Keys: []string{"enter"}, Hint: "to the code",
			Help: "go to the stop's code, keeping the rail", Disabled: f.needStops, Run: f.visit},
		{Name: "tour-generate", Scope: scope, Keys: []string{"A"}, Hint: "generate",
			Help: "have the model make a tour", Disabled: f.needIdle, Run: f.generate},
	}
}

func (f *feature) Update(msg tea.Msg) {
	if _, ready := msg.(ui.Ready); !ready {
		return
	}
	load := func(ctx context.Context) (agent.Tour, error) { return agent.CurrentTour(ctx, f.w.Session) }
	ui.Go(f.w, load, func(tour agent.Tour, err error) {
		f.set(tour, err)
		if len(tour.Stops) > 0 && !tour.Generated && !f.w.IsOpen(f.pane) {
			f.w.Offer(ui.Offer{ID: id, Text: "The author left a tour of this change.", Action: "tour", Label: "take it"})
		}
	})
}

func (f *feature) set(tour agent.Tour, err error) {
	f.tour = tour
	f.err = err
	f.pane.Note = ""
	if tour.Generated {
		f.pane.Note = "generated"
	}
	f.current = 0
}

func (f *feature) needStops() string {
	if len(f.tour.Stops) == 0 {
		return "This change has no tour."
	}
	return ""
}

func (f *feature) needIdle() string {
	if f.generating {
		return "The model is making one already."
	}
	return ""
}

func (f *feature) open() {
	f.w.Withdraw(id)
	f.w.Open(f.pane)
	f.choose(f.current)
}

func (f *feature) visit() {
	f.choose(f.current)
	f.w.Blur(f.pane)
	if at := f.tour.Stops[f.current].Anchor; f.outsideChange(at) {
		f.w.Send(ui.Browse{Anchor: at})
	}
}

func (f *feature) outsideChange(at model.Anchor) bool {
	return at.Path != "" && !f.w.Session.Source.Changes(at.Path)
}

// step moves along the tour from the diff. The first step only begins it.
func (f *feature) step(by int) {
	if f.w.IsOpen(f.pane) {
		f.choose(f.current + by)
		return
	}
	f.open()
	f.w.Blur(f.pane)
}

func (f *feature) choose(index int) {
	if len(f.tour.Stops) == 0 {
		return
	}
	f.current = max(min(index, len(f.tour.Stops)-1), 0)
	if at := f.tour.Stops[f.current].Anchor; at.Path != "" && !f.outsideChange(at) {
		f.w.Reader.Reveal(at)
	}
}

func (f *feature) input(msg tea.Msg) {
	const stopsPerPage = 5
	switch msg := msg.(type) {
	case ui.Move:
		f.choose(f.current + msg.Distance(stopsPerPage))
	case ui.Click:
		if msg.Y >= 0 && msg.Y < len(f.stopOfRow) {
			f.choose(f.stopOfRow[msg.Y])
		}
	}
}

func (f *feature) generate() {
	f.generating = true
	f.w.ShowProgress(ui.Progress{ID: id, Label: "making a tour"})
	generate := func(ctx context.Context) (agent.Tour, error) { return agent.GenerateTour(ctx, f.w.Session) }
	ui.Go(f.w, generate, func(tour agent.Tour, err error) {
		f.generating = false
		f.w.EndProgress(id)
		if err != nil {
			f.w.Fail(err)
			return
		}
		f.set(tour, nil)
		f.w.Notify(fmt.Sprintf("The tour is ready. %s.", tour.Credit()))
	})
}
