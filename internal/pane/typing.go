package pane

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// ErrAsking reports a pane that shows a question. Nothing was sent to it, so
// the same text can be tried again later.
var ErrAsking = errors.New("is asking something")

const (
	// lead goes before a text, on its own. It holds no key that a dialog takes
	// for an answer, and shows whether the pane takes text at all.
	lead = ":::"
	// handOver gives a program that reads lines what was typed so far, with no Enter.
	handOver = "\x04"
	// longestPiece is well within what a terminal holds of a line before that.
	longestPiece = 200
	// pasteDelay is how long a program is given to read what was pasted. Agents
	// take what comes sooner for part of the same paste.
	pasteDelay = 150 * time.Millisecond
)

// patience is how long a paste may take to show.
var patience = 10 * time.Second

// Type pastes text into the pane, and presses Enter once it has seen the text
// arrive. It types nothing if the pane has closed, runs something else now, or
// shows a question.
func (p Pane) Type(ctx context.Context, text string) error {
	readsLines, err := p.requireListener(ctx)
	if err != nil {
		return fmt.Errorf("nothing was typed: %w", err)
	}
	// The signature is new each time, so that no earlier text can pass for this one.
	signature := fmt.Sprintf(" (gh grippy %.4s)", strings.ToLower(rand.Text()))
	text = " " + safetext.Block(strings.TrimRight(text, "\n"))
	if readsLines {
		text = asOneLine(text)
	}
	if err := p.deliver(ctx, text, signature); err != nil {
		return fmt.Errorf("the text was pasted, but Enter was not pressed: %w", err)
	}
	return p.paste(ctx, "\n")
}

// asOneLine is for a program that would take each line's end for Enter, and
// the next line for the answer to whatever it then asks.
func asOneLine(text string) string {
	var line strings.Builder
	for piece := range slices.Chunk([]rune(strings.ReplaceAll(text, "\n", " ⏎ ")), longestPiece) {
		line.WriteString(string(piece) + handOver)
	}
	return line.String()
}

// requireListener sends the lead, and fails unless the program takes it as text.
func (p Pane) requireListener(ctx context.Context) (readsLines bool, err error) {
	now, err := p.unchanged(ctx)
	if err != nil {
		return false, err
	}
	// A file from os.Open would be made blocking when it is handed to stty.
	descriptor, err := syscall.Open(now.terminal, syscall.O_RDONLY|syscall.O_NOCTTY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return false, fmt.Errorf("open the terminal of %s: %w", p, err)
	}
	terminal := os.NewFile(uintptr(descriptor), now.terminal)
	defer terminal.Close()
	stty := exec.CommandContext(ctx, "stty", "-a")
	stty.Stdin = terminal
	modes, err := run(stty)
	if err != nil {
		return false, err
	}
	readsLines = !listed(modes, "-icanon")
	before, err := p.look(ctx)
	if err != nil {
		return false, err
	}
	question := before.question(readsLines)
	if readsLines && listed(modes, "-echo") {
		question = "a password"
	}
	if question != "" {
		return false, p.asking(ErrAsking, question)
	}
	if readsLines {
		err = p.requireReader(ctx, func() bool {
			unread, _ := syscall.Read(descriptor, make([]byte, longestPiece))
			return unread > 0
		})
		if err != nil {
			return false, err
		}
	}
	if err := p.paste(ctx, lead, "-p"); err != nil {
		return false, err
	}
	if err := p.await(ctx, func(s screen) bool { return strings.Count(s.text, lead) > strings.Count(before.text, lead) }); err != nil {
		return false, err
	}
	_, err = p.unchanged(ctx)
	return readsLines, err
}

// requireReader refuses a program such as a build or a server: what it leaves
// unread goes to the shell when it ends.
func (p Pane) requireReader(ctx context.Context, takeBack func() bool) error {
	if err := p.paste(ctx, " "+handOver); err != nil {
		return err
	}
	time.Sleep(pasteDelay)
	if takeBack() {
		return fmt.Errorf("%s is not reading its keyboard; wait until your agent asks for input, or choose another pane", p)
	}
	_, err := p.unchanged(ctx)
	return err
}

// deliver succeeds when the pane's input ends with text and signature. An agent
// folds a long paste away, so the signature follows as a short one.
func (p Pane) deliver(ctx context.Context, text, signature string) error {
	before, err := p.look(ctx)
	if err != nil {
		return err
	}
	if err := p.paste(ctx, text, "-p"); err != nil {
		return err
	}
	if err := p.await(ctx, func(s screen) bool { return s != before }); err != nil {
		return err
	}
	if err := p.paste(ctx, signature, "-p"); err != nil {
		return err
	}
	signed := func(s screen) bool { return strings.Contains(letters(s.text), letters(signature)) }
	if err := p.await(ctx, signed); err != nil {
		return err
	}
	if _, err := p.unchanged(ctx); err != nil {
		return err
	}
	// A busy agent can open a dialog at any time, so this look comes last.
	now, err := p.look(ctx)
	switch {
	case err != nil:
		return err
	case now.dialog(lead+text+signature) != "":
		return p.asking(errors.New("has begun to ask something"), now.dialog(lead+text+signature))
	case !signed(now):
		return p.notShowing()
	}
	return nil
}

// await waits for the screen to meet a condition, and then for the paste to end.
func (p Pane) await(ctx context.Context, met func(screen) bool) error {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		now, err := p.look(ctx)
		if err != nil {
			return err
		}
		time.Sleep(pasteDelay)
		if met(now) {
			return nil
		}
	}
	return p.notShowing()
}

func (p Pane) asking(kind error, question string) error {
	return fmt.Errorf("%s %w (%s); answer it there first", p, kind, safetext.Shorten(safetext.Line(question), 100))
}

func (p Pane) notShowing() error {
	return fmt.Errorf("%s does not show what is pasted, as when a dialog is open; look at it first", p)
}

func (p Pane) look(ctx context.Context) (screen, error) {
	out, err := p.tmux(ctx, "", "display-message", "-p", "-t", p.ID, "#{cursor_x} #{cursor_y}", ";", "capture-pane", "-p", "-t", p.ID)
	if err != nil {
		return screen{}, err
	}
	cursor, text, _ := strings.Cut(out, "\n")
	x, y, _ := strings.Cut(cursor, " ")
	row, err := strconv.Atoi(y)
	shown := screen{text: text}
	if rows := strings.Split(text, "\n"); x != "0" && row < len(rows) {
		shown.typed = rows[row]
	}
	return shown, err
}

// paste is used for Enter too: unlike send-keys, it is not copied to
// synchronised panes. It ends copy mode, in which tmux does not mark a paste as
// one, so that each line's end would be an Enter.
func (p Pane) paste(ctx context.Context, text string, flags ...string) error {
	buffer := "gh-grippy-" + rand.Text()
	_, err := p.tmux(ctx, text, append([]string{
		"load-buffer", "-b", buffer, "-", ";",
		"if-shell", "-F", "-t", p.ID, "#{pane_in_mode}", "copy-mode -q -t " + p.ID, ";",
		"paste-buffer", "-d", "-b", buffer, "-t", p.ID,
	}, flags...)...)
	return err
}
