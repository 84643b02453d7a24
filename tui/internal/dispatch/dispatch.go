// Package dispatch shows the brief, lets the user regroup it, and hands it to
// their agent.
package dispatch

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const scope keys.Scope = "The brief"

type feature struct {
	w    *ui.Workbench
	pane *ui.Pane

	options agent.BriefOptions
	brief   brief.Brief
	rows    []row
	list    widget.List
	// tmuxPane is the pane that the user has named, until a dispatch remembers it.
	tmuxPane string
	agent    string // where a dispatch would go, if anywhere
	warning  string // about that
	busy     bool

	waiting record.Actor // the agent that waits for a brief, if any
	recheck *time.Timer
	// untouched is set from a dispatch until the user's next key.
	untouched bool
	// withdraw ends this window's claim to be the record's open workbench.
	withdraw func()
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w} }

func (f *feature) Bindings() []keys.Binding {
	return []keys.Binding{
		{Name: "brief", Scope: keys.Diff, Group: "Directing an agent", Keys: []string{"B"},
			Help: "the brief for your agent", Disabled: f.w.NeedReady, Run: f.open,
			Hint: "brief", HintWhen: f.hasWork},
		{Name: "agent-output", Scope: keys.Diff, Group: "Directing an agent", Keys: []string{"ctrl+t"},
			Help: "read what the agent's command printed", Run: f.showOutput},
		{Name: "dispatch", Scope: scope, Keys: []string{"ctrl+s"}, Hint: "send",
			Help: "send this group to the agent", Disabled: f.needItem, Run: func() { f.dispatch(agent.DispatchOptions{}) }},
		{Name: "dispatch-again", Scope: scope, Keys: []string{"R"},
			Help: "send this group again, with what has been sent", Disabled: f.needItem, Run: func() { f.dispatch(agent.DispatchOptions{Again: true}) }},
		{Name: "brief-copy", Scope: scope, Keys: []string{"y"}, Hint: "copy",
			Help: "copy this group for any agent, and end the round", Disabled: f.needItem, Run: f.copy},
		{Name: "brief-text", Scope: scope, Keys: []string{"enter"}, Hint: "full text",
			Help: "read what the agent will get", Disabled: f.needItem, Run: f.showText},
		{Name: "brief-pane", Scope: scope, Keys: []string{"t"}, Hint: "tmux pane", Help: "choose the agent's tmux pane", Run: f.choosePane},
		{Name: "brief-split", Scope: scope, Keys: []string{"s"}, Hint: "split",
			Help: "have the model propose groups", Disabled: f.needItem, Run: f.split},
		{Name: "brief-move", Scope: scope, Keys: []string{"m"}, Hint: "move",
			Help: "move the item to another group", Disabled: f.needItem, Run: f.move},
		{Name: "brief-branch", Scope: scope, Keys: []string{"b"},
			Help: "give this group a branch of its own", Disabled: f.needItem, Run: f.askBranch},
		{Name: "brief-join", Scope: scope, Keys: []string{"J"}, Help: "make it one group again",
			Run: func() { f.change(func(ctx context.Context) error { return agent.JoinBrief(ctx, f.w.Session) }) }},
		{Name: "brief-threads", Scope: scope, Keys: []string{"h"}, Help: "take in or leave out open threads",
			Disabled: f.needPullRequest, Run: func() { f.toggle(&f.options.Threads) }},
		{Name: "brief-checks", Scope: scope, Keys: []string{"i"}, Help: "take in or leave out failed checks",
			Disabled: f.needPullRequest, Run: func() { f.toggle(&f.options.Checks) }},
	}
}

// hasWork reports whether an agent waits, or local work has notes for one, sent or not.
func (f *feature) hasWork() bool {
	return f.waiting.IsAgent() || (f.w.State.PullRequest == nil && slices.ContainsFunc(f.w.State.Findings, model.Finding.Pending))
}

func (f *feature) Update(msg tea.Msg) {
	switch msg.(type) {
	case ui.Ready:
		f.announce()
		f.offerOutput()
		f.lookForWaiter()
	case ui.StateChanged:
		if f.w.Ready {
			f.lookForWaiter()
		}
	case ui.Handled:
		f.untouched = false
	case ui.Leaving:
		f.leave()
	}
}

func (f *feature) needItem() string {
	switch {
	case f.busy:
		return "Wait for the last step to finish."
	case len(f.rows) == 0:
		return "The brief is empty. Accept a finding or add a comment first."
	}
	return ""
}

func (f *feature) needPullRequest() string {
	if f.w.State.PullRequest == nil && f.w.State.BranchPullRequest == nil {
		return "Only a pull request has threads and checks."
	}
	return ""
}

func (f *feature) open() {
	f.pane = &ui.Pane{Title: "Brief", Scopes: []keys.Scope{scope}, View: f.view, Input: f.list.Input}
	f.refresh(func() {
		f.list.Select(f.firstRowOf(f.brief.NextGroup()))
		f.w.Open(f.pane)
	})
}

// refresh compiles the brief again, after any write before it.
func (f *feature) refresh(then func()) {
	options := f.options
	to := agent.DispatchOptions{Pane: f.tmuxPane, Again: true}
	var compiled brief.Brief
	var agentName, warning string
	f.w.Write(func(ctx context.Context) (err error) {
		compiled, err = agent.CompileBrief(ctx, f.w.Session, options)
		if err != nil {
			return err
		}
		// Dispatching says what is wrong, if there is nowhere to go.
		if plan, err := agent.PlanDispatch(ctx, f.w.Session, compiled, to); err == nil {
			agentName = plan.Agent()
			warning = plan.Warning
		}
		return nil
	}, func() {
		f.agent = agentName
		f.warning = warning
		f.show(compiled)
		if then != nil {
			then()
		}
	})
}

func (f *feature) change(write func(context.Context) error) {
	f.w.Write(write, func() { f.refresh(nil) })
}

func (f *feature) toggle(option *bool) {
	*option = !*option
	f.refresh(nil)
}

func (f *feature) split() {
	f.busy = true
	f.w.ShowProgress(ui.Progress{ID: "split", Label: "splitting the brief"})
	current := f.brief
	ui.Go(f.w, func(ctx context.Context) (brief.Brief, error) { return agent.SplitBrief(ctx, f.w.Session, current) },
		func(_ brief.Brief, err error) {
			f.busy = false
			f.w.EndProgress("split")
			f.w.Fail(err)
			f.refresh(nil)
		})
}

func (f *feature) move() {
	item := f.rows[f.list.Cursor()].item
	current := f.brief
	if item == nil {
		f.w.Warn("Select an item first.")
		return
	}
	var choices []widget.Choice
	for i, group := range current.Groups {
		choices = append(choices, widget.Choice{Label: fmt.Sprintf("%d %s", i+1, group.Title)})
	}
	widget.Pick(f.w, "Move to", append(choices, widget.Choice{Label: "A new group"}), func(i int) {
		f.change(func(ctx context.Context) error {
			_, err := agent.MoveInBrief(ctx, f.w.Session, current, item.ID, i+1)
			return err
		})
	})
}

func (f *feature) askBranch() {
	current := f.brief
	group := f.rows[f.list.Cursor()].group
	widget.Prompt(f.w, "This group's own branch; empty for none", current.Groups[group-1].SuggestedBranch(), func(name string) {
		f.change(func(ctx context.Context) error {
			_, err := agent.SetGroupBranch(ctx, f.w.Session, current, group, strings.TrimSpace(name))
			return err
		})
	})
}
