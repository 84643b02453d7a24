// Package threads queues replies, resolves and reopenings.
package threads

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

type feature struct{ w *ui.Workbench }

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return feature{w} }

func (feature) Update(tea.Msg) {}

func (f feature) Bindings() []keys.Binding {
	return []keys.Binding{
		{Name: "reply", Scope: keys.Finding, Keys: []string{"r"}, Help: "reply on the thread, or to your agent", Hint: "reply", HintWhen: f.hasConversation, Disabled: f.w.NeedFinding, Run: f.reply},
		{Name: "resolve", Scope: keys.Finding, Keys: []string{"R"}, Help: "resolve or reopen the thread", Hint: "resolve", Rehint: f.resolveHint, Disabled: f.needThread, Run: f.toggle},
	}
}

func (f feature) needThread() string {
	if finding := f.w.Selection().Finding; finding != nil && finding.Thread == nil {
		return "This " + card.Noun(*finding) + " has no thread on the pull request."
	}
	return f.w.NeedFinding()
}

func (f feature) resolveHint() string {
	if f.w.State.WillBeResolved(*f.w.Selection().Finding) {
		return "reopen"
	}
	return ""
}

func (f feature) reply() {
	on := f.w.Selection().Finding
	draft := model.Draft{Kind: model.DraftReply, FindingID: on.ID, Anchor: on.Anchor, Placement: on.Placement}
	draft.Local = on.Thread == nil || lastSpokenLocally(*on)
	f.w.Send(ui.Compose{Draft: draft})
}

// lastSpokenLocally reports whether a reply is more likely meant for the agent than for the thread.
func lastSpokenLocally(f model.Finding) bool {
	if len(f.LocalReplies) == 0 {
		return false
	}
	last := f.LocalReplies[len(f.LocalReplies)-1]
	return !slices.ContainsFunc(f.Thread.Comments, func(c model.Comment) bool { return !c.Mine && c.CreatedAt.After(last.CreatedAt) })
}

func (f feature) hasConversation() bool {
	on := f.w.Selection().Finding
	if on == nil {
		return false
	}
	return on.Thread != nil || on.Source == model.FromAgent || len(on.LocalReplies) > 0
}

func (f feature) toggle() {
	w := f.w
	finding := *f.w.Selection().Finding
	resolve := true
	what := "resolving the thread"
	if w.State.WillBeResolved(finding) {
		resolve = false
		what = "reopening the thread"
	}
	var undo record.Undo
	w.Write(func(ctx context.Context) (err error) {
		undo, err = w.Session.Record.SetResolved(ctx, finding.ID, resolve)
		return err
	}, func() {
		w.Undoable(what, undo)
		if resolve == finding.Thread.Resolved {
			w.Notify("The thread stays as it is.")
		} else {
			w.Notify("Pending until you submit: " + what + ".")
		}
	})
}
