// Package pane types into the pane in which the user's agent runs.
//
// It types nothing unless the pane still runs the program that it ran when it
// was chosen, and never where the text would be taken for commands.
package pane

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"strings"
	"syscall"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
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

// pasteDelay is how long a program is given to read what was pasted. Agents take an
// Enter that comes sooner for part of the paste.
const pasteDelay = 150 * time.Millisecond

// Type pastes text into the pane and presses Enter, unless the pane has closed,
// runs something else now, or is not reading.
func (p Pane) Type(ctx context.Context, text string) error {
	if err := p.requireReader(ctx); err != nil {
		return fmt.Errorf("nothing was typed: %w", err)
	}
	if err := p.paste(ctx, safetext.Block(strings.TrimRight(text, "\n")), "-p"); err != nil {
		return err
	}
	time.Sleep(pasteDelay)
	if _, err := p.unchanged(ctx); err != nil {
		return fmt.Errorf("the text was pasted, but Enter was not pressed: %w", err)
	}
	// Unlike send-keys, a paste is not swallowed by copy mode or copied to synchronised panes.
	return p.paste(ctx, "\n")
}

// requireReader refuses a program such as a build or a server: what it leaves
// unread goes to the shell when it ends. Agents read single keys. Any other
// program must first take an empty line.
func (p Pane) requireReader(ctx context.Context) error {
	now, err := p.unchanged(ctx)
	if err != nil {
		return err
	}
	// A file from os.Open would be made blocking when it is handed to stty.
	descriptor, err := syscall.Open(now.terminal, syscall.O_RDONLY|syscall.O_NOCTTY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return fmt.Errorf("open the terminal of %s: %w", p, err)
	}
	terminal := os.NewFile(uintptr(descriptor), now.terminal)
	defer terminal.Close()
	stty := exec.CommandContext(ctx, "stty", "-a")
	stty.Stdin = terminal
	if modes, err := run(stty); err != nil || listed(modes, "-icanon") {
		return err
	}
	if err := p.paste(ctx, "\n"); err != nil {
		return err
	}
	time.Sleep(pasteDelay)
	if unread, _ := syscall.Read(descriptor, make([]byte, 1)); unread > 0 {
		return fmt.Errorf("%s is not reading its keyboard; wait until your agent asks for input, or choose another pane", p)
	}
	_, err = p.unchanged(ctx) // the line may have ended it
	return err
}

func (p Pane) paste(ctx context.Context, text string, flags ...string) error {
	buffer := "gh-grippy-" + rand.Text()
	_, err := p.tmux(ctx, text, append([]string{"load-buffer", "-b", buffer, "-", ";", "paste-buffer", "-d", "-b", buffer, "-t", p.ID}, flags...)...)
	return err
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
