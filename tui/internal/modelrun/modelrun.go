// Package modelrun has the model read the change while the user does.
//
// A model on this machine starts by itself. One elsewhere waits for its key,
// and the offer names the host that the code would go to.
package modelrun

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/doctor"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// name is that of the action, the offer and the progress.
const name, stopName = "review", "stop-review"

type feature struct {
	w    *ui.Workbench
	stop func() // nil unless a run is under way
	// asked is set once the user has started a run themselves.
	asked bool
	// onScreen is the file that the model reads next.
	onScreen atomic.Value
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w} }

func (f *feature) Bindings() []keys.Binding {
	const group = "The model"
	return []keys.Binding{
		{Name: name, Scope: keys.Diff, Group: group, Keys: []string{"A"}, Help: "have the model review the change", Disabled: f.needIdle, Run: f.ask},
		{Name: stopName, Scope: keys.Global, Group: group, Keys: []string{"ctrl+x"}, Help: "stop the model; what it read is kept", Disabled: f.needRun, Run: func() { f.stop() }},
	}
}

func (f *feature) needIdle() string {
	if f.stop != nil {
		return "The model is reading already. Press " + f.w.Keys.Key(stopName) + " to stop it."
	}
	return f.w.NeedReady()
}

func (f *feature) needRun() string {
	if f.stop == nil {
		return "The model is not running."
	}
	return ""
}

func (f *feature) Update(msg tea.Msg) {
	switch msg.(type) {
	case ui.Ready:
		ui.Go(f.w, func(ctx context.Context) (doctor.ModelStatus, error) { return doctor.CheckModel(ctx, f.w.App), nil },
			func(status doctor.ModelStatus, _ error) { f.startOrOffer(status) })
	case ui.Handled:
		if f.stop != nil {
			f.onScreen.Store(f.w.Reader.Cursor().Path)
		}
	}
}

// startOrOffer starts or offers a model that is ready. Getting one is another feature's job.
func (f *feature) startOrOffer(status doctor.ModelStatus) {
	switch {
	case f.asked:
	case status.Step == doctor.ModelOff, status.Automatic:
		f.start()
	case status.Step == doctor.ModelReady && !f.w.State.Coverage.Complete():
		f.w.Offer(ui.Offer{ID: name, Text: destination(status.Info), Action: name, Label: "review"})
	}
}

func destination(info llm.Info) string {
	if info.Local {
		return info.Model + " is ready on this machine."
	}
	return fmt.Sprintf("A review sends the code to %s (%s).", info.Host, info.Model)
}

func (f *feature) ask() {
	f.asked = true
	f.start()
}

func (f *feature) start() {
	w := f.w
	w.Withdraw(name)
	w.Assisted = w.App.Settings.Model != config.NoModel
	f.onScreen.Store(w.Reader.Cursor().Path)
	if f.asked {
		w.ShowProgress(ui.Progress{ID: name, Label: "starting the model", Cancel: stopName})
	}
	options := analysis.ReviewOptions{
		First: func() string { return f.onScreen.Load().(string) },
		Progress: func(p analysis.ReviewProgress) {
			if p.Changed {
				w.Reload()
			}
			w.Post(func() { w.ShowProgress(progress(p)) })
		},
	}
	f.stop = ui.Go(w, func(ctx context.Context) (analysis.ReviewResult, error) {
		return analysis.Review(ctx, w.Session, options)
	},
		func(result analysis.ReviewResult, err error) {
			w.Refresh(func() {
				f.stop = nil
				w.EndProgress(name)
				f.report(result, err)
			})
		})
}

func progress(p analysis.ReviewProgress) ui.Progress {
	shown := ui.Progress{
		ID: name, Label: fmt.Sprintf("reviewing %d/%d", p.FilesDone, p.Files),
		Done: int64(p.ChunksDone), Total: int64(p.Chunks), Cancel: stopName,
	}
	if !p.Local {
		shown.Label += " at " + p.Host
	}
	switch {
	case p.Left >= 90*time.Second:
		shown.Note = fmt.Sprintf("about %.0f min", p.Left.Minutes())
	case p.Left > 0:
		shown.Note = fmt.Sprintf("about %.0f s", max(p.Left.Round(5*time.Second).Seconds(), 5))
	}
	return shown
}

func (f *feature) report(result analysis.ReviewResult, err error) {
	w := f.w
	coverage := f.w.State.Coverage
	switch {
	case errors.Is(err, context.Canceled):
		w.Offer(ui.Offer{ID: name, Text: "Stopped. What the model read is kept.", Action: name, Label: "go on"})
	case err != nil:
		w.Fail(err)
	case result.Unavailable != nil && f.asked:
		w.Fail(result.Unavailable)
	case result.Unavailable != nil:
		w.Offer(ui.Offer{ID: name, Text: result.Unavailable.Error(), Tone: ui.Warning, Action: name, Label: "try again"})
	case result.BrokenRules != nil:
		w.Warn(result.BrokenRules.Error())
	case result.Linters != nil:
		w.Warn(result.Linters.Error())
	case coverage.ChecksOnly && f.asked:
		w.Warn("The model is turned off by --no-model or the setting model.")
	case !coverage.ChecksOnly && !coverage.Complete():
		w.Offer(ui.Offer{ID: name, Text: unread(w.State), Tone: ui.Warning, Action: name, Label: "try again"})
	}
	if err == nil && len(result.Problems()) == 0 && result.Caveat != "" {
		w.Warn(result.Caveat + ".")
	}
}

func unread(state record.State) string {
	var first string
	count := 0
	for _, skip := range state.Coverage.Skipped {
		if !skip.Unread {
			continue
		}
		count++
		if count == 1 {
			first = skip.Path + ": " + skip.Reason
		}
	}
	return fmt.Sprintf("The model did not read %s (%s).", text.Pluralize(count, "file"), first)
}
