// Package plan shows what became of each finding, and what is planned for its
// thread, for the user to confirm or overrule.
package plan

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const scope keys.Scope = "The follow-up"

const offer = "plan"

type feature struct {
	w    *ui.Workbench
	pane *ui.Pane

	// ids keeps the rows in place while decisions change their statuses.
	ids     []string
	subject func(model.Finding) card.Subject
	list    widget.List

	detail   widget.Pager
	detailOf string
	// shown holds the unread answers that have been on screen to their end.
	shown   []submission.Answer
	cache   card.Cache
	changes map[string][]model.Hunk // by changesKey
	opened  bool
	hasRows bool // kept, since the footer asks on every frame
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature {
	f := &feature{w: w, changes: map[string][]model.Hunk{}}
	f.pane = &ui.Pane{Scopes: []keys.Scope{scope}, View: f.view, Input: f.list.Input, Selection: f.selection}
	return f
}

func (f *feature) Bindings() []keys.Binding {
	scroll := func(pages float64) func() { return func() { f.detail.Input(ui.Move{Pages: pages}) } }
	return []keys.Binding{
		{Name: "plan", Scope: keys.Diff, Keys: []string{"P"}, Help: "follow up: see what became of earlier findings and comments", Hint: "follow up", Disabled: f.needEarlier, Run: f.open},
		{
			Name: "plan-confirm", Scope: scope, Keys: []string{"a"}, Hint: "agree", Disabled: f.w.NeedFinding, Run: f.confirm,
			Help: "agree: what is proposed for its thread becomes pending", HintWhen: f.proposes,
		},
		{
			Name: "plan-overrule", Scope: scope, Keys: []string{"x"}, Hint: "keep open", Disabled: f.w.NeedFinding, Run: f.overrule,
			Help: "keep it open, and drop what is proposed for its thread",
		},
		{Name: "plan-show", Scope: scope, Keys: []string{"enter"}, Help: "show it in the diff", Hint: "show", Disabled: f.w.NeedFinding, Run: f.reveal},
		{Name: "plan-scroll-down", Scope: scope, Keys: []string{"J"}, Help: "scroll its details down", Run: scroll(0.5)},
		{Name: "plan-scroll-up", Scope: scope, Keys: []string{"K"}, Help: "scroll its details up", Run: scroll(-0.5)},
	}
}

func (f *feature) Update(msg tea.Msg) {
	switch msg.(type) {
	case ui.Ready, ui.StateChanged:
		earlier := f.earlier()
		f.hasRows = len(earlier) > 0
		f.announce(earlier)
		if f.w.IsOpen(f.pane) {
			f.refresh()
		}
	case ui.Handled:
		card.MarkRead(f.w, &f.shown)
		if f.w.IsOpen(f.pane) {
			f.loadChanges()
		}
	case ui.Deciding:
		if f.w.Focused() == f.pane {
			f.next()
		}
	case ui.ThemeChanged:
		f.cache = card.Cache{}
	}
}

// earlier lists the findings that have a history, those that need the user first.
func (f *feature) earlier() []model.Finding {
	round := f.w.State.Round().Number
	subject := card.Subjects(f.w)
	var findings []model.Finding
	for _, finding := range f.w.State.Findings {
		settled := finding.Status.Closed() && finding.ClosedRound < round && len(subject(finding).Actions) == 0
		untriaged := finding.Decision == model.Proposed && !finding.Posted()
		raisedEarlier := finding.Status != model.New && finding.Source != model.FromThread
		kept := finding.Decision != model.Rejected && !untriaged
		if raisedEarlier && kept && !settled {
			findings = append(findings, finding)
		}
	}
	slices.SortStableFunc(findings, func(a, b model.Finding) int {
		return slices.Index(byUrgency(), a.Status) - slices.Index(byUrgency(), b.Status)
	})
	return findings
}

func byUrgency() []model.Status {
	return []model.Status{model.Unverified, model.Disputed, model.Addressed, model.Obsolete, model.Persists}
}

func (f *feature) needEarlier() string {
	if reason := f.w.NeedReady(); reason != "" || f.hasRows {
		return reason
	}
	return "No finding has a history yet. After the next push this shows what became of each."
}

// announce offers the plan until the user has looked at it.
func (f *feature) announce(earlier []model.Finding) {
	if !f.w.Ready || f.opened {
		return
	}
	round := f.w.State.Round()
	submitted := round.Ended() && f.w.State.PullRequest != nil
	if len(earlier) == 0 || round.Number == 1 || submitted {
		f.w.Withdraw(offer)
		return
	}
	f.w.Offer(ui.Offer{ID: offer, Text: fmt.Sprintf("Round %d: %s", round.Number, card.CountStatuses(earlier)), Action: "plan", Label: "follow up"})
}

func (f *feature) open() {
	f.opened = true
	f.ids = nil
	f.w.Withdraw(offer)
	f.refresh()
	f.list.Select(0)
	f.w.Open(f.pane)
}

func (f *feature) refresh() {
	f.ids = slices.DeleteFunc(f.ids, func(id string) bool { return f.w.Finding(id) == nil })
	earlier := f.earlier()
	for _, finding := range earlier {
		if !slices.Contains(f.ids, finding.ID) {
			f.ids = append(f.ids, finding.ID)
		}
	}
	f.list.SetLen(len(f.ids))
	f.subject = card.Subjects(f.w)
	round := f.w.State.Round()
	f.pane.Title = fmt.Sprintf("Follow-up, round %d", round.Number)
	f.pane.Note = card.CountStatuses(earlier)
	if round.Rewritten {
		f.pane.Title += " (history was rewritten)"
	}
	f.loadChanges()
}

func (f *feature) current() *model.Finding {
	if at := f.list.Cursor(); at >= 0 {
		return f.w.Finding(f.ids[at])
	}
	return nil
}

// proposes reports whether there is something to agree with.
func (f *feature) proposes() bool {
	finding := f.current()
	if finding == nil {
		return false
	}
	undecided := finding.Status == model.Unverified || finding.Status == model.Disputed
	return !undecided || len(f.subject(*finding).Actions) > 0
}

func (f *feature) selection() ui.Selection {
	if finding := f.current(); finding != nil {
		return ui.Selection{Anchor: finding.Anchor, Finding: finding}
	}
	return ui.Selection{}
}

func changesKey(f model.Finding) string { return f.ID + " " + f.Verified.Snapshot }

func (f *feature) loadChanges() {
	if f.current() == nil {
		return
	}
	finding := *f.current()
	key := changesKey(finding)
	if _, asked := f.changes[key]; asked {
		return
	}
	f.changes[key] = nil
	load := func(ctx context.Context) ([]model.Hunk, error) { return f.w.Session.Record.CodeChanges(ctx, finding) }
	ui.Go(f.w, load, func(hunks []model.Hunk, err error) {
		f.changes[key] = hunks
		f.w.Fail(err)
	})
}

func (f *feature) next() { f.list.Select(f.list.Cursor() + 1) }

func (f *feature) reveal() {
	id := f.current().ID
	f.w.CloseAll()
	f.w.Reader.RevealCard(id)
}

func (f *feature) confirm() { f.decidePlan("agreeing", model.Accepted) }

// overrule never closes a finding: saying that one is fixed has its own key.
func (f *feature) overrule() {
	finding := *f.current()
	if finding.Status == model.Persists {
		f.decidePlan("keeping it open", model.Rejected)
		return
	}
	f.write("keeping it open", func(ctx context.Context) (record.Undo, error) {
		return f.w.Session.Record.Mark(ctx, model.Persists, finding.ID)
	})
}

func (f *feature) decidePlan(what string, decision model.Decision) {
	finding := *f.current()
	if len(f.subject(finding).Actions) == 0 {
		f.next()
		return
	}
	f.write(what, func(ctx context.Context) (record.Undo, error) {
		return f.w.Session.Record.DecidePlan(ctx, finding.ID, decision)
	})
}

func (f *feature) write(what string, change func(context.Context) (record.Undo, error)) {
	f.next()
	f.w.Change(what, change)
}
