// Package merge asks whether to merge the pull request on screen, and does.
//
// The pane reads the host when it opens, and what it then shows is what is sent.
package merge

import (
	"context"
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const scope keys.Scope = "Merging"

type feature struct {
	w     *ui.Workbench
	pane  *ui.Pane
	pager widget.Pager

	// prospect is nil until the host has answered.
	prospect *standing.Prospect
	options  forge.MergeOptions
	plan     standing.Plan
	problem  error
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w} }

func (*feature) Update(tea.Msg) {}

func (f *feature) Bindings() []keys.Binding {
	method := func(name, key, help string, method model.MergeMethod) keys.Binding {
		return keys.Binding{Name: name, Scope: scope, Keys: []string{key}, Help: help, Disabled: f.needMethod(method), Run: func() {
			f.options.Method = method
			f.replan()
		}}
	}
	return []keys.Binding{
		{Name: "merge", Scope: keys.Diff, Group: string(scope), Keys: []string{"J"}, Help: "see what a merge would do, to make it",
			Hint: "merge", Rank: keys.Leading, HintWhen: f.looksReady, Disabled: f.unavailable, Run: f.open},
		{Name: "merge-send", Scope: scope, Keys: []string{"ctrl+s"}, Help: "merge as shown", Hint: "merge", Disabled: f.needPlan, Run: f.send},
		method("merge-commit", "m", "make a merge commit", model.MergeCommit),
		method("merge-squash", "s", "squash the commits into one", model.MergeSquash),
		method("merge-rebase", "r", "rebase the commits on to the base", model.MergeRebase),
		{Name: "merge-auto", Scope: scope, Keys: []string{"a"}, Help: "merge once nothing blocks, or now", Disabled: f.needProspect, Run: func() {
			f.options.Auto = !f.options.Auto
			f.replan()
		}},
	}
}

func (f *feature) unavailable() string {
	switch {
	case f.w.Session.Target().Kind != app.PullRequest:
		return "This is not a pull request."
	case f.w.Submitting:
		return "Wait for the submit to finish."
	case f.w.Merging:
		return "The merge is under way."
	}
	return f.w.NeedReady()
}

// looksReady keeps the hint for when merging is the next thing to do.
func (f *feature) looksReady() bool {
	pr := f.w.State.PullRequest
	if pr == nil || !pr.Open() || f.w.Pending > 0 {
		return false
	}
	s := standing.Of(*pr)
	return s.Ready && !s.ReadOnly && len(standing.ReviewersWho(*pr, standing.Approved)) > 0
}

func (f *feature) needProspect() string {
	switch {
	case f.w.Merging:
		return "The merge is under way."
	case f.prospect == nil:
		return "What blocks the merge is not known yet."
	}
	return ""
}

func (f *feature) needMethod(method model.MergeMethod) func() string {
	return func() string {
		if f.prospect != nil && !slices.Contains(f.prospect.Methods(), method) {
			return "The repository does not allow that here."
		}
		return f.needProspect()
	}
}

func (f *feature) needPlan() string {
	if reason := f.needProspect(); reason != "" {
		return reason
	}
	if f.plan.Refusal != nil {
		return sentence(f.plan.Refusal)
	}
	return ""
}

func (f *feature) open() {
	f.problem = nil
	f.options = forge.MergeOptions{}
	f.pager = widget.Pager{}
	f.pane = &ui.Pane{Title: "Merge " + f.w.Session.Target().Label, Layout: ui.Modal, Scopes: []keys.Scope{scope}, View: f.view, Input: f.pager.Input}
	f.w.Open(f.pane)
	f.read()
}

func (f *feature) read() {
	f.prospect = nil
	pane := f.pane
	pane.Note = "reading…"
	ui.Go(f.w, func(ctx context.Context) (standing.Prospect, error) {
		return standing.Survey(ctx, f.w.App, f.w.Session.Target().Ref)
	}, func(prospect standing.Prospect, err error) {
		pane.Note = ""
		if pane != f.pane {
			return
		} else if err != nil {
			f.problem = errors.Join(f.problem, err)
			return
		}
		// Another window may have shown a later head than this one does.
		prospect.Seen.Head = f.w.Session.Source.Change().Head
		f.prospect = &prospect
		if !slices.Contains(prospect.Methods(), f.options.Method) {
			f.options.Method = prospect.Methods()[0]
		}
		f.replan()
	})
}

func (f *feature) replan() { f.plan = f.prospect.Plan(f.options) }

func (f *feature) send() {
	const progressID = "merge"
	w := f.w
	plan := f.plan
	f.w.Merging = true
	f.problem = nil
	w.ShowProgress(ui.Progress{ID: progressID, Label: "merging"})
	ui.Go(w, func(ctx context.Context) (forge.MergeOutcome, error) {
		outcome, err := standing.Merge(ctx, w.App, plan)
		if err == nil {
			_ = standing.Refresh(ctx, w.Session) // the next look for news does it too
		}
		return outcome, err
	}, func(outcome forge.MergeOutcome, err error) {
		f.w.Merging = false
		w.EndProgress(progressID)
		w.Reload()
		switch {
		case err == nil:
			w.Close(f.pane)
			w.Notify(plan.Report(outcome) + " " + w.Keys.Key("inbox") + " goes to the inbox.")
		case w.IsOpen(f.pane):
			f.problem = err
			f.read()
		default:
			w.Fail(err)
		}
	})
}
