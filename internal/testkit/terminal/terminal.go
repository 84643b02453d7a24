// Package terminal runs a program on a pseudo-terminal and shows a test what a
// user would see.
//
// Nothing here sleeps: a wait ends when the program draws what was asked for,
// and fails the test, with the screen, if it does not.
package terminal

import (
	"errors"
	"image/color"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience bounds every wait. Only a failing test spends it.
const patience = 40 * time.Second

// A Terminal is a running program and its screen. Its methods chain.
type Terminal struct {
	t   testing.TB
	cmd *exec.Cmd
	pty *os.File

	mu       sync.Mutex
	screen   *vt.Emulator
	output   []byte
	drawn    chan struct{} // closed, and replaced, whenever the program writes
	finished chan struct{} // closed when it has ended and all it wrote is read
}

// Start runs cmd on a dark terminal of the given size, and kills it when the
// test ends. Streams that cmd already has are kept, as with a pipe into it.
func Start(t testing.TB, cmd *exec.Cmd, width, height int) *Terminal {
	t.Helper()
	return start(t, cmd, width, height, color.Black)
}

// StartLight is Start on a terminal with a white background.
func StartLight(t testing.TB, cmd *exec.Cmd, width, height int) *Terminal {
	t.Helper()
	return start(t, cmd, width, height, color.White)
}

func start(t testing.TB, cmd *exec.Cmd, width, height int, background color.Color) *Terminal {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a Unix pseudo-terminal")
	}
	// Later entries win, so these are only defaults.
	cmd.Env = append([]string{"TERM=xterm-256color", "COLORTERM=truecolor"}, cmd.Environ()...)
	file, err := pty.StartWithAttrs(cmd, winsize(width, height), ownTerminal())
	if err != nil {
		t.Fatalf("start %s: %v", cmd, err)
	}
	term := &Terminal{
		t: t, cmd: cmd, pty: file, screen: vt.NewEmulator(width, height),
		drawn: make(chan struct{}), finished: make(chan struct{}),
	}
	term.screen.SetDefaultBackgroundColor(background)
	term.screen.SetBackgroundColor(background)
	go term.forwardInput()
	go term.draw()
	t.Cleanup(func() {
		term.Kill()
		file.Close()
		term.screen.Close()
	})
	return term
}

func winsize(width, height int) *pty.Winsize {
	return &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}
}

// forwardInput passes keys, and the answers to the program's queries, to it.
// It keeps reading after the program ends, or the emulator would block.
func (term *Terminal) forwardInput() {
	_, _ = io.Copy(term.pty, term.screen)
	_, _ = io.Copy(io.Discard, term.screen)
}

func (term *Terminal) draw() {
	defer close(term.finished)
	buffer := make([]byte, 64<<10)
	for {
		n, err := term.pty.Read(buffer)
		term.mu.Lock()
		term.output = append(term.output, buffer[:n]...)
		_, _ = term.screen.Write(buffer[:n]) // fails only once closed
		close(term.drawn)
		term.drawn = make(chan struct{})
		term.mu.Unlock()
		if err != nil {
			_ = term.cmd.Wait() // Exit reads the outcome from ProcessState
			return
		}
	}
}

// Screen returns the text on the screen, without colours or trailing spaces.
func (term *Terminal) Screen() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	lines := strings.Split(term.screen.String(), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

// Styled returns the screen with its colours, as escape sequences.
func (term *Terminal) Styled() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.screen.Render()
}

// Output returns every byte that the program has written.
func (term *Terminal) Output() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return string(term.output)
}

// Restored reports whether the screen is as a shell needs it: the main one,
// with a cursor.
func (term *Terminal) Restored() bool {
	term.mu.Lock()
	defer term.mu.Unlock()
	return !term.screen.IsAltScreen() && !term.screen.CursorHidden()
}

// Until waits for the screen to meet a condition, which what describes.
func (term *Terminal) Until(what string, met func(screen string) bool) *Terminal {
	term.t.Helper()
	deadline := time.After(patience)
	for ended := false; ; {
		term.mu.Lock()
		drawn := term.drawn
		term.mu.Unlock()
		if met(term.Screen()) {
			return term
		}
		if ended {
			term.t.Fatalf("the program ended (%s) before %s:\n%s", term.cmd.ProcessState, what, term.Screen())
		}
		select {
		case <-drawn:
		case <-term.finished:
			ended = true
		case <-deadline:
			term.t.Fatalf("waited in vain until %s:\n%s", what, term.Screen())
		}
	}
}

// Sees waits until the screen shows all the texts at once.
func (term *Terminal) Sees(texts ...string) *Terminal {
	term.t.Helper()
	return term.Until("the screen shows "+strings.Join(texts, " and "), func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

// Loses waits until the screen does not show the text.
func (term *Terminal) Loses(text string) *Terminal {
	term.t.Helper()
	return term.Until("the screen loses "+text, func(screen string) bool { return !strings.Contains(screen, text) })
}

// Resize changes the size of the window.
func (term *Terminal) Resize(width, height int) *Terminal {
	term.t.Helper()
	term.mu.Lock()
	term.screen.Resize(width, height)
	term.mu.Unlock()
	if err := pty.Setsize(term.pty, winsize(width, height)); err != nil {
		term.t.Fatalf("resize: %v", err)
	}
	return term
}

// Signal sends the program a signal.
func (term *Terminal) Signal(signal os.Signal) *Terminal {
	term.t.Helper()
	if err := term.cmd.Process.Signal(signal); err != nil {
		term.t.Fatalf("send %v: %v", signal, err)
	}
	return term
}

// Exit waits for the program to end, and returns its exit code.
func (term *Terminal) Exit() int {
	term.t.Helper()
	select {
	case <-term.finished:
	case <-time.After(patience):
		term.t.Fatalf("the program did not end:\n%s", term.Screen())
	}
	return term.cmd.ProcessState.ExitCode()
}

// Quit presses q and expects a clean end.
func (term *Terminal) Quit() {
	term.t.Helper()
	if code := term.Press("q").Exit(); code != 0 {
		term.t.Fatalf("exit code %d after q:\n%s", code, term.Screen())
	}
}

// Kill ends the program as a crash would.
func (term *Terminal) Kill() {
	term.t.Helper()
	if err := term.cmd.Process.Kill(); err != nil && !errors.Is(err, os.ErrProcessDone) {
		term.t.Fatalf("kill: %v", err)
	}
	term.Exit()
}
