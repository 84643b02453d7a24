package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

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

// noPane, as DispatchOptions.Pane, forgets the branch's pane.
const noPane = "none"

// DispatchOptions say which part of a brief goes where.
type DispatchOptions struct {
	// Pane is a tmux target. Empty means the branch's remembered pane, or else
	// the agent.command setting.
	Pane string
	// Group counts from 1. Zero is the next that has not been dispatched.
	Group int
}

// A Dispatch is one group of a brief, ready to go to the agent.
type Dispatch struct {
	Brief         brief.Brief // that group alone
	Group, Groups int

	whole   brief.Brief
	pane    pane.Pane
	command config.Command // used when there is no pane
}

// Agent names where the dispatch goes.
func (d Dispatch) Agent() string {
	if d.RunsCommand() {
		return d.command[0]
	}
	return d.pane.String()
}

// RunsCommand reports whether the agent will want the terminal while it works.
func (d Dispatch) RunsCommand() bool { return d.pane.ID == "" }

// PlanDispatch works out what would go where. It changes nothing.
func PlanDispatch(ctx context.Context, s *app.Session, b brief.Brief, o DispatchOptions) (d Dispatch, err error) {
	if len(b.Items) == 0 {
		return d, errors.New("there is nothing to dispatch; accept a finding or add a comment first")
	}
	d = Dispatch{Group: cmp.Or(o.Group, b.NextGroup()), Groups: len(b.Groups), whole: b, command: s.App.Settings.Agent.Command}
	d.Brief, err = b.Only(d.Group)
	if err != nil {
		return d, err
	}
	switch o.Pane {
	case noPane:
	case "":
		d.pane, err = record.Get(ctx, s.Record, branchPane(b).Get)
	default:
		d.pane, err = pane.Find(ctx, o.Pane)
	}
	if err == nil && d.RunsCommand() && len(d.command) == 0 {
		err = fmt.Errorf("%w; name its tmux pane with --pane, or set a command: gh grippy config set agent.command 'claude -p'", ErrNoAgent)
	}
	return d, err
}

func branchPane(b brief.Brief) store.Document[pane.Pane] {
	return paneDocument.Keyed(cmp.Or(b.Branch, b.Target))
}

// Streams are the terminal, or whatever stands in for it.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Send hands a group to the agent, and waits for it if it is a command. It
// ends a local round, so that the next shows what became of each item.
func Send(ctx context.Context, s *app.Session, d Dispatch, streams Streams) error {
	// The round ends first, since another window may sync while the agent works.
	if s.Target().Kind != app.PullRequest {
		if err := s.Record.EndRound(ctx); err != nil {
			return err
		}
	}
	var err error
	if d.RunsCommand() {
		err = runAgent(ctx, s, d, streams)
	} else if refusal := d.pane.Type(ctx, d.Brief.Markdown()); refusal != nil {
		err = fmt.Errorf("%w. The brief is kept for the next dispatch", refusal)
	}
	if err != nil {
		return err
	}
	if err := s.Record.Update(ctx, func(tx *store.Tx) error { return branchPane(d.whole).Put(tx, d.pane) }); err != nil {
		return err
	}
	groups := slices.Clone(d.whole.Groups)
	if !slices.ContainsFunc(groups, func(g brief.Group) bool { return !g.Dispatched }) {
		for i := range groups {
			groups[i].Dispatched = false
		}
	}
	groups[d.Group-1].Dispatched = true
	return keepSplit(ctx, s, groups)
}

func runAgent(ctx context.Context, s *app.Session, d Dispatch, streams Streams) error {
	dir, err := os.MkdirTemp("", "gh-grippy-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "brief.md")
	text := d.Brief.Markdown()
	command := d.command.WithFile(file)
	if slices.Equal(command, d.command) {
		streams.In = strings.NewReader(text)
	} else if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		return err
	}
	agent := exec.CommandContext(ctx, command[0], command[1:]...)
	agent.Stdin = streams.In
	agent.Stdout = streams.Out
	agent.Stderr = streams.Err
	if repo, err := s.App.Repo(); err == nil {
		agent.Dir = repo.Root
	}
	if err := agent.Run(); err != nil {
		return fmt.Errorf("the agent %s failed: %w; your review is unchanged; check the agent.command setting and dispatch again", command[0], err)
	}
	return nil
}
