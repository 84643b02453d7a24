// Package triage holds the keys that decide on findings and begin comments.
// They act on the selection, wherever that is: in the diff or in a list.
package triage

import (
	"cmp"
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"
	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// nameWidth is how much of a finding's headline a notice quotes.
const nameWidth = 40

type feature struct{ w *ui.Workbench }

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return feature{w} }

func (feature) Update(tea.Msg) {}

func (f feature) Bindings() []keys.Binding {
	w := f.w
	const group = string(keys.Finding)
	return []keys.Binding{
		{Name: "accept", Scope: keys.Finding, Keys: []string{"a"}, Help: "accept into the pending review", Hint: "accept", HintWhen: f.offThread, Disabled: f.needUndecided(model.Accepted), Run: f.accept},
		{Name: "edit", Scope: keys.Finding, Keys: []string{"e"}, Help: "edit and accept; go on with unfinished text", Hint: "edit", HintWhen: f.offThread, Disabled: f.needEditable, Run: f.edit},
		{Name: "reject", Scope: keys.Finding, Keys: []string{"x"}, Help: "reject or delete", Hint: "reject", HintWhen: f.offThread, Rehint: f.rejectHint, Disabled: f.needUndecided(model.Rejected), Run: func() { f.reject(f.chosen(), "") }},
		{Name: "reject-with-reason", Scope: keys.Finding, Keys: []string{"X"}, Help: "reject and say why", Disabled: f.needUndecided(""), Run: f.askReason},
		{Name: "mark-fixed", Scope: keys.Finding, Keys: []string{"f"}, Help: "mark as fixed", Hint: "fixed", HintWhen: f.onAnswered, Disabled: w.NeedFinding, Run: f.markFixed},
		{Name: "severity", Scope: keys.Finding, Keys: []string{"!"}, Help: "set the severity", Disabled: w.NeedFinding, Run: f.askSeverity},
		{Name: "discard-draft", Scope: keys.Finding, Keys: []string{"d"}, Help: "discard unfinished text", Hint: "discard", Disabled: f.needDraft, Run: f.discardDraft},
		{Name: "undo", Scope: keys.Global, Group: group, Keys: []string{"u"}, Help: "undo", Hint: "undo", HintWhen: f.onRejected, Disabled: w.NeedHistory, Run: w.Undo},
		{Name: "comment", Scope: keys.Diff, Group: group, Keys: []string{"c"}, Help: "comment on the line or the selection", Hint: "comment", Disabled: f.needPlace, Run: f.comment},
		{Name: "comment-file", Scope: keys.Diff, Group: group, Keys: []string{"C"}, Help: "comment on the whole file", Disabled: w.NeedFile, Run: f.commentOnFile},
	}
}

// chosen is the findings that a decision applies to.
func (f feature) chosen() []*model.Finding {
	switch s := f.w.Selection(); {
	case len(s.Marked) > 0:
		return s.Marked
	case s.Finding != nil:
		return []*model.Finding{s.Finding}
	}
	return nil
}

func (f feature) onRejected() bool {
	finding := f.w.Selection().Finding
	return finding != nil && finding.Decision == model.Rejected
}

// offThread leaves the footer to reply and resolve where there is a thread.
func (f feature) offThread() bool {
	s := f.w.Selection()
	return s.Finding == nil || s.Finding.Thread == nil || len(s.Marked) > 0
}

func (f feature) rejectHint() string {
	if chosen := f.chosen(); len(chosen) == 1 && card.Deletable(*chosen[0]) {
		return "delete"
	}
	return ""
}

func (f feature) onAnswered() bool {
	finding := f.w.Selection().Finding
	return finding != nil && finding.Status == model.Unverified && len(finding.LocalReplies) > 0
}

func (f feature) needUndecided(decision model.Decision) func() string {
	return func() string {
		switch chosen := f.chosen(); {
		case len(chosen) == 0:
			return "Select a finding first: " + f.w.Keys.Key("next-finding") + " goes to the next."
		case len(chosen) > 1 || f.w.Focused() != nil: // in a list, the key also moves on
			return ""
		case chosen[0].Decision == decision:
			return "That is " + string(decision) + " already."
		case chosen[0].Posted() && chosen[0].Decision != model.Rejected && decision == model.Accepted:
			return "That is posted already."
		}
		return ""
	}
}

func (f feature) accept() {
	f.decide("accepting", f.chosen(), func(ctx context.Context, ids []string) (record.Undo, error) {
		return f.w.Session.Record.Decide(ctx, model.Accepted, "", ids...)
	})
}

func (f feature) reject(chosen []*model.Finding, reason string) {
	doing := "rejecting"
	deletes := len(chosen) == 1 && card.Deletable(*chosen[0])
	if deletes {
		doing = "deleting"
		f.w.Notify("Deleted " + name(chosen) + ". " + f.w.Keys.Key("undo") + " brings it back.") // a failure replaces this
	}
	f.decide(doing, chosen, func(ctx context.Context, ids []string) (record.Undo, error) {
		return f.w.Session.Record.Decide(ctx, model.Rejected, reason, ids...)
	})
}

func (f feature) askReason() {
	chosen := f.chosen()
	widget.Prompt(f.w, "Why reject "+name(chosen)+"?", chosen[0].Reason, func(reason string) { f.reject(chosen, reason) })
}

func (f feature) markFixed() {
	f.decide("marking as fixed", f.chosen(), func(ctx context.Context, ids []string) (record.Undo, error) {
		return f.w.Session.Record.Mark(ctx, model.Addressed, ids...)
	})
}

func (f feature) decide(doing string, chosen []*model.Finding, write func(context.Context, []string) (record.Undo, error)) {
	ids := make([]string, len(chosen))
	for i, finding := range chosen {
		ids[i] = finding.ID
	}
	f.w.Send(ui.Deciding{})
	f.w.Change(doing+" "+name(chosen), func(ctx context.Context) (record.Undo, error) { return write(ctx, ids) })
}

func name(findings []*model.Finding) string {
	if len(findings) != 1 {
		return text.Pluralize(len(findings), "finding")
	}
	return fmt.Sprintf("“%s”", cells.Truncate(card.Summary(*findings[0]), nameWidth))
}

func (f feature) askSeverity() {
	finding := *f.w.Selection().Finding
	severities := []model.Severity{model.Critical, model.High, model.Medium, model.Low, ""}
	choices := make([]widget.Choice, len(severities))
	for i, severity := range severities {
		choices[i].Label = cmp.Or(string(severity), "none")
		if severity == finding.Severity {
			choices[i].Detail = "now"
		}
	}
	widget.Pick(f.w, "Severity", choices, func(i int) {
		f.w.Change("the change of severity", func(ctx context.Context) (record.Undo, error) {
			_, undo, err := f.w.Session.Record.Edit(ctx, finding.ID, record.Edit{Change: func(r *record.Remark) { r.Severity = severities[i] }})
			return undo, err
		})
	})
}
