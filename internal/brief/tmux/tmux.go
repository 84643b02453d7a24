// Package tmux types into the pane in which the user's agent runs.
//
// It types nothing unless the pane still runs the program that it ran when it
// was chosen, and it never types at a shell's prompt.
package tmux

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// ErrGone reports a pane that is closed or no longer runs the agent.
var ErrGone = errors.New("nothing was typed")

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
	pane, command, err := Pane{ID: target}.inspect(ctx)
	if err != nil {
		return Pane{}, fmt.Errorf("tmux pane %s: %w; `tmux list-panes -a` shows the panes", target, err)
	}
	if atPrompt(command) {
		return Pane{}, fmt.Errorf("tmux pane %s is at a %s prompt, which would run the text as commands; start your agent there first", target, pane.Program)
	}
	return pane, nil
}

// Type pastes text into the pane and presses Enter. It gives ErrGone if the
// pane has closed or runs something else now.
func (p Pane) Type(ctx context.Context, text string) error {
	// Agents take an Enter that comes with the paste for part of it.
	const settle = 150 * time.Millisecond
	if err := p.paste(ctx, safetext.Block(strings.TrimRight(text, "\n")), "-p"); err != nil {
		return err
	}
	time.Sleep(settle)
	// Unlike send-keys, a paste is not swallowed by copy mode or copied to synchronised panes.
	return p.paste(ctx, "\n")
}

func (p Pane) paste(ctx context.Context, text string, flags ...string) error {
	if now, _, err := p.inspect(ctx); err != nil || now != p {
		return fmt.Errorf("%w: %s has closed or runs something else now; choose one with `gh grippy dispatch --pane`", ErrGone, p)
	}
	buffer := "gh-grippy-" + rand.Text()
	_, err := p.tmux(ctx, text, append([]string{"load-buffer", "-b", buffer, "-", ";", "paste-buffer", "-d", "-b", buffer, "-t", p.ID}, flags...)...)
	return err
}

// inspect reads the pane as it is now, and its foreground program's command line.
func (p Pane) inspect(ctx context.Context) (Pane, []string, error) {
	// Given a pane that does not exist, display-message describes another one or
	// none, so a command that insists on its target goes first.
	out, err := p.tmux(ctx, "", "has-session", "-t", p.ID, ";",
		"display-message", "-p", "-t", p.ID, "#{pane_id} #{pane_pid} #{pane_dead} #{socket_path}")
	if err != nil {
		return Pane{}, nil, err
	}
	fields := strings.SplitN(out, " ", 4)
	if len(fields) < 4 || fields[2] != "0" {
		return Pane{}, nil, errors.New("nothing runs there")
	}
	foreground, err := run(exec.CommandContext(ctx, "ps", "-o", "tpgid=", "-p", fields[1]))
	if err != nil {
		return Pane{}, nil, err
	}
	line, err := run(exec.CommandContext(ctx, "ps", "-ww", "-o", "args=", "-p", foreground))
	if err != nil || line == "" {
		return Pane{}, nil, errors.New("cannot tell what runs there")
	}
	command := strings.Fields(line)
	command[0] = strings.TrimPrefix(path.Base(command[0]), "-") // a login shell
	return Pane{fields[3], fields[0], command[0], fmt.Sprintf("%.8x", sha256.Sum256([]byte(line)))}, command, nil
}

// atPrompt reports whether a command line is a shell that reads commands from
// its terminal, and not one that runs a script.
func atPrompt(command []string) bool {
	shells := []string{"sh", "ash", "bash", "csh", "dash", "elvish", "fish", "ksh", "mksh", "nu", "pwsh", "tcsh", "xonsh", "zsh"}
	if !slices.Contains(shells, command[0]) {
		return false
	}
	for _, argument := range command[1:] {
		if argument == "-c" || !strings.HasPrefix(argument, "-") {
			return false
		}
		if slices.Contains([]string{"-i", "-s", "-o", "--rcfile", "--init-file", "--init-command"}, argument) {
			break
		}
	}
	return true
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
