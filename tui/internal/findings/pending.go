package findings

import (
	"context"
	"fmt"
	"slices"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
)

// queued lists the pending review, then the drafts that are not part of it yet.
func (f *feature) queued() ([]entry, string) {
	state := f.w.State
	var entries []entry
	for i := range state.Findings {
		if state.Findings[i].Pending() {
			entries = append(entries, entry{finding: &state.Findings[i]})
		}
	}
	for i, a := range state.Actions {
		if finding := f.w.Finding(a.FindingID); a.Decision == model.Accepted && finding != nil {
			entries = append(entries, entry{finding: finding, action: &state.Actions[i]})
		}
	}
	slices.SortStableFunc(entries, byPlace)
	for i, d := range state.Drafts {
		entries = append(entries, entry{finding: f.w.Finding(d.FindingID), draft: &state.Drafts[i]})
	}
	if len(state.Messages) > 0 {
		return entries, "Nothing is pending on the code."
	}
	return entries, "Nothing is pending. In the diff, " + f.w.Keys.Key("accept") + " accepts a finding and " +
		f.w.Keys.Key("comment") + " comments on a line."
}

func (f *feature) pendingBar(width int) string {
	state := f.w.State
	th := f.w.Theme
	summary := text.Pluralize(f.w.Pending, "item") + " will be sent when you submit."
	if f.w.Session.Target().Kind != app.PullRequest {
		summary = text.Pluralize(state.Pending(), "private note") + ", for the brief. Nothing here is posted."
	}
	if queued := len(state.Requests); state.BranchPullRequest != nil && len(state.Actions)+queued > 0 {
		summary = "Notes are for the brief. Replies and requests go when you submit the pull request."
	} else if queued > 0 {
		summary += " It asks " + text.Pluralize(queued, "reviewer") + " again."
	}
	if messages := len(state.Messages); messages > 0 {
		summary += fmt.Sprintf(" %d not on the code: %s shows all.", messages, f.w.Keys.Key("submit"))
	}
	var drafts string
	if len(state.Drafts) > 0 {
		drafts = th.Warn.Render(fmt.Sprintf("%d unfinished, left out", len(state.Drafts)))
	}
	return cells.Spread(summary, cells.FirstToFit(width/2, drafts), width)
}

func (f *feature) pendingBindings() []keys.Binding {
	return []keys.Binding{
		{
			Name: "pending-drop", Scope: pendingScope, Keys: []string{"x"}, Help: "drop a reply, resolve or badge", Hint: "drop",
			Disabled: f.needAction, Run: f.dropAction,
		},
	}
}

func (f *feature) needAction() string {
	if f.pending.current().action == nil {
		return "Select a finding, or something pending for a thread."
	}
	return ""
}

func (f *feature) dropAction() {
	action := *f.pending.current().action
	f.w.Change("dropping the "+string(action.Kind), func(ctx context.Context) (record.Undo, error) {
		return f.w.Session.Record.Unqueue(ctx, action.FindingID, action.Kind)
	})
}
