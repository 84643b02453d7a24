// Package pane types into the pane in which the user's agent runs.
//
// It types nothing unless the pane still runs the program that it ran when it
// was chosen, and never where the text would be taken for commands or for
// the answer to a question.
package pane

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"strings"
)

// A Pane is a tmux pane with the program that runs in it.
type Pane struct {
	Socket string `json:"socket"` // of its tmux server
	ID     string `json:"id"`
	// Program is the agent's name. Run digests its whole command line, which may
	// hold a key and so is not kept.
	Program string `json:"program"`
	Run     string `json:"run"`
}

func (p Pane) String() string { return fmt.Sprintf("tmux pane %s (%s)", p.ID, p.Program) }

// Find looks up a pane by any name that tmux takes, such as %3 or work:1.2.
func Find(ctx context.Context, target string) (Pane, error) {
	now, err := Pane{ID: target}.inspect(ctx)
	if err != nil {
		return Pane{}, fmt.Errorf("tmux pane %s: %w; `tmux list-panes -a` shows the panes", target, err)
	}
	if now.prompt != "" {
		return Pane{}, fmt.Errorf("tmux pane %s runs %s, which may be at a prompt that would take the text for commands; "+
			"start your agent directly in a pane, or set agent.command", target, now.prompt)
	}
	return now.Pane, nil
}

// A paneState is a pane as it is at one moment.
type paneState struct {
	Pane
	terminal string // the path of its device
	prompt   string // a program there that would take text for commands
}

func (p Pane) unchanged(ctx context.Context) (paneState, error) {
	now, err := p.inspect(ctx)
	if err != nil || now.Pane != p || now.prompt != "" {
		return now, fmt.Errorf("%s has closed or runs something else now; choose one with `gh grippy dispatch --pane`", p)
	}
	return now, nil
}

func (p Pane) inspect(ctx context.Context) (paneState, error) {
	// Given a pane that does not exist, display-message describes another one or
	// none, so a command that insists on its target goes first.
	out, err := p.tmux(ctx, "", "has-session", "-t", p.ID, ";",
		"display-message", "-p", "-t", p.ID, "#{pane_dead} #{pane_id} #{pane_pid} #{pane_tty} #{socket_path}")
	if err != nil {
		return paneState{}, err
	}
	fields := strings.SplitN(out, " ", 5)
	if len(fields) < 5 || fields[0] != "0" {
		return paneState{}, errors.New("nothing runs there")
	}
	id := fields[1]
	pid := fields[2]
	terminal := fields[3]
	socket := fields[4]
	group, err := run(exec.CommandContext(ctx, "ps", "-o", "tpgid=", "-p", pid))
	if err != nil {
		return paneState{}, err
	}
	listing, err := run(exec.CommandContext(ctx, "ps", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "args=",
		"-t", strings.TrimPrefix(terminal, "/dev/")))
	foreground := parseJob(listing, group)
	command := foreground[group].command
	if err != nil || command == nil {
		return paneState{}, errors.New("cannot tell what runs there")
	}
	digest := fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(command, " "))))
	return paneState{Pane{socket, id, path.Base(command[0]), digest}, terminal, foreground.prompt()}, nil
}

func (p Pane) tmux(ctx context.Context, stdin string, args ...string) (string, error) {
	if p.Socket != "" {
		args = append([]string{"-S", p.Socket}, args...)
	}
	cmd := exec.CommandContext(ctx, "tmux", args...)
	cmd.Stdin = strings.NewReader(stdin)
	return run(cmd)
}

func run(cmd *exec.Cmd) (string, error) {
	out, err := cmd.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok && len(failure.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(failure.Stderr)))
	}
	return string(bytes.TrimSpace(out)), err
}
