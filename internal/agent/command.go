package agent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/model"
)

// leftoverWait is how long a program that the agent left running may hold its output open.
const leftoverWait = time.Second

// runCommand runs the agent, and keeps what it prints even if it fails.
func runCommand(ctx context.Context, s *app.Session, d Dispatch, streams Streams) (Outcome, error) {
	dir, err := os.MkdirTemp("", "gh-grippy-")
	if err != nil {
		return Outcome{}, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "brief.md")
	text := d.Brief.Markdown()
	command := slices.Clone(d.command.WithFile(file))
	if slices.Equal(command, d.command) {
		streams.In = strings.NewReader(text)
	} else if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		return Outcome{}, err
	}
	for i, word := range command {
		command[i] = strings.ReplaceAll(word, "{data}", s.App.DataDir)
	}
	agent := exec.CommandContext(ctx, command[0], command[1:]...)
	agent.Dir = d.dir
	agent.Stdin = streams.In
	agent.WaitDelay = leftoverWait
	if d.Brief.Agent != "" {
		agent.Env = append(agent.Environ(), Variable+"="+d.Brief.Agent)
	}
	began := time.Now()
	printed := keepOutput(agent, streams)
	failure := agent.Run()
	outcome := Outcome{Output: printed()}
	err = saveOutput(context.WithoutCancel(ctx), s, Output{Agent: d.Agent(), Text: outcome.Output, Unread: outcome.Output != ""})
	if failure != nil && !errors.Is(failure, exec.ErrWaitDelay) {
		return outcome, fmt.Errorf("the agent %s failed: %w; your review is unchanged; check the agent.command setting and dispatch again", command[0], failure)
	}
	if d.Brief.Agent != "" && didNothing(ctx, s, began) {
		outcome.Warning = d.Brief.Agent + " changed no file and answered no item."
		if line := suggestedCommand(d.Brief.Agent, d.dir); line != "" {
			outcome.Warning += " It may lack permission; this agent.command gives it: " + line
		}
	}
	return outcome, err
}

// didNothing reports whether the working tree is surely as it was, and no agent
// has said anything since a time. Agents exit with 0 when they were denied every write.
func didNothing(ctx context.Context, s *app.Session, since time.Time) bool {
	state, err := s.Record.State(ctx)
	if err != nil || s.Target().Kind != app.Worktree {
		return false
	}
	for _, f := range state.Findings {
		replied := slices.ContainsFunc(f.LocalReplies, func(r model.LocalReply) bool { return r.CreatedAt.After(since) })
		added := f.Source == model.FromAgent && !f.CreatedAt.Before(since.Truncate(time.Second))
		if replied || added {
			return false
		}
	}
	now, err := s.Reopen(ctx)
	if err != nil {
		return false
	}
	defer now.Close()
	was, _ := s.Source.Key(ctx) // State has read it
	is, err := now.Source.Key(ctx)
	return err == nil && was == is
}
