// Package setup leads a user who has no model to a working one. Each step is an
// offer on the status line, and none is taken without its key.
package setup

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/doctor"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// name is that of the action, the offer and the progress.
const name = "set-up-model"

const dismissName = "dismiss-model-offer"

type feature struct {
	w      *ui.Workbench
	status doctor.ModelStatus
	quiet  bool   // the user wants no offer
	cancel func() // stops the step that is under way, if one is
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w} }

func (f *feature) Bindings() []keys.Binding {
	return []keys.Binding{{
		Name: name, Scope: keys.Diff, Group: "The model", Keys: []string{"M"},
		Help: "set up a model, as offered", Disabled: f.w.NeedReady, Run: f.takeOffer,
	}, {
		Name: dismissName, Scope: keys.Diff, Group: "The model", Keys: []string{"ctrl+k"},
		Help: "never offer to set up a model again", Disabled: f.needOffer, Run: f.dismiss,
	}}
}

// missing reports whether the user has yet to set a model up. Settings that are
// wrong are always shown.
func (f *feature) missing() bool {
	return slices.Contains([]doctor.SetupStep{doctor.InstallOllama, doctor.StartOllama, doctor.PullModel}, f.status.Step)
}

func (f *feature) needOffer() string {
	if f.quiet || !f.missing() {
		return "No model is being offered."
	}
	return ""
}

func (f *feature) dismiss() {
	if err := doctor.StopOffering(); err != nil {
		f.w.Fail(err)
		return
	}
	f.quiet = true
	f.w.Withdraw(name)
	f.w.Notify("No model will be offered again. " + f.w.Keys.Key(name) + " still sets one up.")
}

func (f *feature) Update(msg tea.Msg) {
	if _, ready := msg.(ui.Ready); ready {
		f.quiet = f.quiet || !f.w.App.Settings.OfferModel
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
	text, label := f.step()
	offer := ui.Offer{ID: name, Text: text, Action: name, Label: label}
	if f.missing() {
		offer.Dismiss = dismissName
	}
	if len(f.status.Agents) > 0 {
		offer.Text = "For a model: " + strings.Join(append(f.agentTitles(), "Ollama"), ", ")
		offer.Label = "choose"
	}
	if text == "" || (f.quiet && f.missing()) {
		f.w.Withdraw(name)
		return
	}
	f.w.Offer(offer)
}

// step says what is amiss, if anything is, and what takeStep would do about it.
func (f *feature) step() (text, label string) {
	switch f.status.Step {
	case doctor.InstallOllama:
		return "For a model, install Ollama.", "how"
	case doctor.StartOllama:
		return "Ollama is not running.", "start it"
	case doctor.PullModel:
		return "Ollama has no model to use.", "download " + f.status.Wanted
	case doctor.MendSettings:
		return f.status.Problem.Error(), "check again"
	}
	return "", ""
}

// takeOffer asks first wherever the screen does not say what the key will do.
func (f *feature) takeOffer() {
	hasChoice := len(f.status.Agents) > 0 || (f.quiet && f.missing())
	switch {
	case f.cancel != nil:
		f.cancel()
	case hasChoice:
		f.choose()
	default:
		f.takeStep()
	}
}

// takeStep takes the next step towards a model, and none beyond it.
func (f *feature) takeStep() {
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
		f.w.Warn(fmt.Sprintf("Ollama is not installed yet. Run this in another terminal, then press %s again:\n%s",
			f.w.Keys.Key(name), doctor.OllamaInstallCommand()))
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
