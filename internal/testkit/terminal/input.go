package terminal

import (
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// sequences are what a terminal sends for the keys that have names.
var sequences = map[string]string{
	"enter": "\r", "tab": "\t", "shift+tab": "\x1b[Z", "space": " ", "backspace": "\x7f", "delete": "\x1b[3~",
	"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
	"home": "\x1b[H", "end": "\x1b[F", "pgup": "\x1b[5~", "pgdown": "\x1b[6~",
	"f1": "\x1bOP", "f2": "\x1bOQ", "f3": "\x1bOR", "f4": "\x1bOS",
	// A bare ESC followed at once by another key would read as alt and that key.
	"esc": "\x1b[27u",
}

// Press presses keys, named as in the manual: "a", "A", "enter", "ctrl+s".
func (term *Terminal) Press(keys ...string) *Terminal {
	term.t.Helper()
	for _, key := range keys {
		sequence, ok := encode(key)
		if !ok {
			term.t.Fatalf("%q is not a key; use Type for text", key)
		}
		term.send(sequence)
	}
	return term
}

func encode(key string) (string, bool) {
	if sequence, ok := sequences[key]; ok {
		return sequence, true
	}
	if rest, ok := strings.CutPrefix(key, "alt+"); ok {
		sequence, ok := encode(rest)
		return "\x1b" + sequence, ok
	}
	if letter, ok := strings.CutPrefix(key, "ctrl+"); ok && len(letter) == 1 {
		return string(letter[0] & 0x1f), true
	}
	return key, len([]rune(key)) == 1
}

// Type types text key by key. A line end is the enter key.
func (term *Terminal) Type(text string) *Terminal {
	term.t.Helper()
	return term.send(strings.ReplaceAll(text, "\n", "\r"))
}

// Locate waits for a text and returns the cell where it starts, from 0.
func (term *Terminal) Locate(text string) (x, y int) {
	term.t.Helper()
	term.Until("the screen shows "+text, func(screen string) bool {
		before, _, found := strings.Cut(screen, text)
		x = ansi.StringWidth(before[strings.LastIndex(before, "\n")+1:])
		y = strings.Count(before, "\n")
		return found
	})
	return x, y
}

// A Button is a mouse button, with the modifiers held, as xterm numbers them.
type Button int

// The buttons, and the modifiers to add to them.
const (
	Left      Button = 0
	WheelUp   Button = 64
	WheelDown Button = 65

	Alt    Button = 8
	Ctrl   Button = 16
	motion Button = 32
)

// Click presses and releases a button on the first place that shows the text.
func (term *Terminal) Click(button Button, text string) *Terminal {
	term.t.Helper()
	x, y := term.Locate(text)
	term.send(mouse(button, x, y, 'M'))
	if button&WheelUp != 0 { // a wheel has no release
		return term
	}
	return term.send(mouse(button, x, y, 'm'))
}

// Drag holds a button from one text to another.
func (term *Terminal) Drag(button Button, from, to string) *Terminal {
	term.t.Helper()
	x, y := term.Locate(from)
	endX, endY := term.Locate(to)
	return term.send(mouse(button, x, y, 'M') + mouse(button|motion, endX, endY, 'M') + mouse(button, endX, endY, 'm'))
}

func mouse(button Button, x, y int, final rune) string {
	return fmt.Sprintf("\x1b[<%d;%d;%d%c", button, x+1, y+1, final)
}

func (term *Terminal) send(input string) *Terminal {
	term.t.Helper()
	if _, err := io.WriteString(term.pty, input); err != nil {
		term.t.Fatalf("send %q: %v\n%s", input, err, term.Screen())
	}
	return term
}
