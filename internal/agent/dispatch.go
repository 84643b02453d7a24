package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/pane"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
)

// paneDocument holds the agent's pane, keyed by branch.
var paneDocument = store.Document[pane.Pane]{Scope: store.PerRepository, Name: "agent_pane"}

// ErrNoAgent reports that there is neither a command nor a pane to dispatch to.
var ErrNoAgent = errors.New("there is no agent to hand the brief to")

// ErrAsking reports a pane that was sent nothing, because it shows a question.
var ErrAsking = pane.ErrAsking

// ErrAllSent reports a group with nothing that is new to the agent.
var ErrAllSent = errors.New("every item has been sent already")

// NoPane is the DispatchOptions.Pane that forgets the branch's pane.
const NoPane = "none"

// DispatchOptions say which part of a brief goes where.
type DispatchOptions struct {
	// Pane is a tmux target. Empty means the branch's remembered pane, or else
	// the agent.command setting.
	Pane string
	// Group counts from 1. Zero is the next that has not been dispatched.
	Group int
	// Again takes in the items that have been sent.
	Again bool
	// ByHand says that the user carries the brief to the agent.
	ByHand bool
}

// A Dispatch is one group of a brief, ready to go to the agent.
type Dispatch struct {
	Brief         brief.Brief // that group alone
	Group, Groups int
	// Warning is a sentence for the user when the agent is not where the work is.
	Warning string

	// It goes one of these ways.
	waiting, byHand bool
	pane            pane.Pane
	command         config.Command
	// dir is where the command runs.
	dir string
}

// Agent names where the dispatch goes.
func (d Dispatch) Agent() string {
	switch {
	case d.waiting:
		return d.Brief.Agent
	case d.byHand:
		return "the clipboard"
	case d.RunsCommand():
		return d.command[0]
	}
	return d.pane.String()
}

// RunsCommand reports whether the agent will want the terminal while it works.
func (d Dispatch) RunsCommand() bool { return len(d.command) > 0 }

// PlanDispatch works out what would go where: to a waiting agent, or else a pane,
// or else the command. It changes nothing.
func PlanDispatch(ctx context.Context, s *app.Session, b brief.Brief, o DispatchOptions) (d Dispatch, err error) {
	if err := s.App.Actor.MustBeUser(); err != nil {
		return d, err
	}
	if len(b.Items) == 0 {
		return d, errors.New("there is nothing to dispatch; accept a finding or add a comment first")
	}
	d = Dispatch{Group: cmp.Or(o.Group, b.NextGroup()), Groups: len(b.Groups), byHand: o.ByHand}
	d.Brief, err = b.Only(d.Group)
	if err != nil {
		return d, err
	}
	if !o.Again {
		d.Brief = d.Brief.Unsent()
	}
	if len(d.Brief.Items) == 0 {
		return d, ErrAllSent
	}
	if o.ByHand {
		return d, nil
	}
	if repo, err := s.App.Repo(); err == nil {
		d.dir = repo.Root
	}
	if err := d.chooseAgent(ctx, s, o.Pane); err != nil {
		return d, err
	}
	d.checkBranch(ctx, s)
	return d, nil
}

func (d *Dispatch) chooseAgent(ctx context.Context, s *app.Session, target string) error {
	waiter, err := s.Record.Waiting(ctx)
	if err != nil || waiter.IsAgent() {
		d.waiting = true
		d.Brief.Agent = string(waiter)
		return err
	}
	switch target {
	case NoPane:
	case "":
		d.pane, err = record.Get(ctx, s.Record, branchPane(d.Brief).Get)
	default:
		d.pane, err = pane.Find(ctx, target)
	}
	if err != nil || d.pane.ID != "" {
		d.Brief.Agent = nameOf([]string{d.pane.Program})
		return err
	}
	d.command = s.App.Settings.Agent.Command
	d.Brief.Agent = nameOf(d.command)
	if len(d.command) == 0 {
		return fmt.Errorf("%w; have it run `gh grippy await`, name its tmux pane with --pane, or set a command: "+
			"gh grippy config set agent.command '%s'", ErrNoAgent, suggestedCommand("claude", d.dir))
	}
	return nil
}

func branchPane(b brief.Brief) store.Document[pane.Pane] {
	return paneDocument.Keyed(cmp.Or(b.Branch, b.Target))
}

// Streams are the terminal, or whatever stands in for it.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// An Outcome is what came of a dispatch to a command.
type Outcome struct {
	// Output is the end of what it printed.
	Output string
	// Warning is a sentence for the user when it did nothing that can be seen.
	Warning string
}

// Send hands a group to the agent, and waits for it if it is a command. It
// ends a local round, so that the next shows what became of each item.
func Send(ctx context.Context, s *app.Session, d Dispatch, streams Streams) (outcome Outcome, err error) {
	// The round ends first, since another window may sync while the agent works.
	if s.Target().Kind != app.PullRequest {
		if err := s.Record.EndRound(ctx); err != nil {
			return outcome, err
		}
	}
	switch {
	case d.waiting:
		return outcome, s.Record.HandOver(ctx, d.Brief)
	case d.byHand:
		return outcome, s.Record.Update(ctx, func(tx *store.Tx) error { return record.NoteSent(tx, d.Brief) })
	case d.RunsCommand():
		outcome, err = runCommand(ctx, s, d, streams)
	default:
		if refusal := d.pane.Type(ctx, d.Brief.Markdown()); refusal != nil {
			err = fmt.Errorf("%w. The brief is kept for the next dispatch", refusal)
		}
	}
	if err != nil {
		return outcome, err
	}
	return outcome, s.Record.Update(context.WithoutCancel(ctx), func(tx *store.Tx) error {
		return errors.Join(branchPane(d.Brief).Put(tx, d.pane), record.NoteSent(tx, d.Brief))
	})
}
