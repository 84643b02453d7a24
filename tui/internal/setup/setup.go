// Package setup leads a user who has no model to a working one. Each step is an
// offer on the status line, and none is taken without its key.
package setup

import (
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/doctor"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// name is that of the action, the offer and the progress.
const name = "set-up-model"

type feature struct {
	w      *ui.Workbench
	status doctor.ModelStatus
	cancel func() // stops the step that is under way, if one is
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w} }

func (f *feature) Bindings() []keys.Binding {
	return []keys.Binding{{
		Name: name, Scope: keys.Diff, Group: "The model", Keys: []string{"M"},
		Help: "start Ollama or download a model, as offered", Disabled: f.w.NeedReady, Run: f.takeStep,
	}}
}

func (f *feature) Update(msg tea.Msg) {
	if _, ready := msg.(ui.Ready); ready {
		f.check(func() {})
	}
}

// check looks at the model again, renews the offer, and then calls then.
func (f *feature) check(then func()) {
	ui.Go(f.w, func(ctx context.Context) (doctor.ModelStatus, error) {
		return doctor.CheckModel(ctx, f.w.App), nil
	}, func(status doctor.ModelStatus, _ error) {
		f.status = status
		f.offer()
		then()
	})
}

func (f *feature) offer() {
	offer := ui.Offer{ID: name, Action: name, Label: "check again"}
	switch f.status.Step {
	case doctor.ModelReady, doctor.ModelOff:
		f.w.Withdraw(name)
		return
	case doctor.InstallOllama:
		offer.Text = "For a model: " + doctor.OllamaInstallCommand()
	case doctor.StartOllama:
		offer.Text = "Ollama is not running."
		offer.Label = "start it"
	case doctor.PullModel:
		offer.Text = "Ollama has no model to use."
		offer.Label = "download " + f.status.Wanted
	case doctor.MendSettings:
		offer.Text = f.status.Problem.Error()
	}
	f.w.Offer(offer)
}

// takeStep does what the offer on screen says, and nothing beyond it.
func (f *feature) takeStep() {
	if f.cancel != nil {
		f.cancel()
		return
	}
	switch f.status.Step {
	case doctor.StartOllama:
		f.run("starting Ollama", func(ctx context.Context) (string, error) {
			pid, err := doctor.RunOllama(ctx, f.w.App)
			return fmt.Sprintf("Started Ollama as process %d. It stays on after you quit.", pid), err
		})
	case doctor.PullModel:
		model := f.status.Wanted
		f.run("downloading "+model, func(ctx context.Context) (string, error) {
			return "Downloaded " + model + ".", doctor.Pull(ctx, f.w.App, model, func(p doctor.PullProgress) {
				f.w.Post(func() { f.showDownload(model, p) })
			})
		})
	default:
		was := f.status.Step
		f.check(func() { f.report(was) })
	}
}

func (f *feature) run(label string, step func(context.Context) (news string, err error)) {
	f.w.Withdraw(name)
	f.w.ShowProgress(ui.Progress{ID: name, Label: label, Cancel: name})
	f.cancel = ui.Go(f.w, step, func(news string, err error) {
		f.check(func() {
			f.cancel = nil
			f.w.EndProgress(name)
			switch {
			case err != nil:
				f.w.Fail(err)
			case f.status.Step == doctor.ModelReady:
				f.w.Notify(news)
				f.review()
			default: // a notice would hide the next offer, so that one names its key
				f.w.Notify(news + f.nextOffer())
			}
		})
	})
}

func (f *feature) nextOffer() string {
	if f.status.Step != doctor.PullModel {
		return ""
	}
	return fmt.Sprintf(" %s downloads %s.", f.w.Keys.Key(name), f.status.Wanted)
}

func (f *feature) showDownload(model string, p doctor.PullProgress) {
	const gigabyte = 1e9
	note := p.Status
	if p.Done < p.Total {
		note = fmt.Sprintf("%.1f of %.1f GB", float64(p.Done)/gigabyte, float64(p.Total)/gigabyte)
	}
	f.w.ShowProgress(ui.Progress{ID: name, Label: "downloading " + model, Done: p.Done, Total: p.Total, Note: note, Cancel: name})
}

// report answers a request to check again.
func (f *feature) report(was doctor.SetupStep) {
	switch status := f.status; status.Step {
	case doctor.ModelReady:
		f.w.Notify(fmt.Sprintf("%s is ready at %s.", status.Info.Model, status.Info.Host))
		if was != doctor.ModelReady {
			f.review()
		}
	case doctor.ModelOff:
		f.w.Notify("The model is turned off by --no-model or the setting model.")
	case doctor.InstallOllama:
		f.w.Warn("Ollama is not installed yet. In another terminal, run: " + doctor.OllamaInstallCommand())
	case doctor.MendSettings:
		f.w.Fail(status.Problem)
	}
}

// review starts a model that would have started by itself, had it been there.
func (f *feature) review() {
	if f.status.Automatic {
		f.w.Run("review")
	}
}
