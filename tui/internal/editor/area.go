package editor

import (
	"regexp"
	"strings"
	"sync"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

const (
	// tabMark stands for a tab, which the text area would turn into spaces.
	tabMark = "⇥   "
	// maxTyped is the most text that is edited in place: GitHub's limit for a
	// comment. The text area redraws all of it on every key, and drops lines
	// past its own limit.
	maxTyped, maxTypedLines = 64 << 10, 5000
)

var markedTab = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`⇥ {0,3}`) })

// An area is text of several lines being typed.
type area struct {
	input textarea.Model
	// text stays byte for byte as it was given until the user changes it.
	text string
}

func newArea(text, placeholder string) *area {
	a := &area{input: textarea.New(), text: text}
	in := &a.input
	in.Prompt = ""
	in.Placeholder = placeholder
	in.ShowLineNumbers = false
	in.MaxHeight = 0
	in.MaxWidth = 0
	in.KeyMap.Paste.SetEnabled(false) // these would run a program; the terminal does both
	in.KeyMap.CopySelection.SetEnabled(false)
	look := textarea.StyleState{Placeholder: lipgloss.NewStyle().Faint(true), Selection: lipgloss.NewStyle().Reverse(true)}
	in.SetStyles(textarea.Styles{Focused: look, Blurred: look})
	if tooLong(text) {
		in.Placeholder = "This is too long to edit here. Open it in $EDITOR."
	} else {
		in.SetValue(marked(text))
	}
	return a
}

func tooLong(text string) bool {
	return len(text) > maxTyped || strings.Count(text, "\n") > maxTypedLines
}

func marked(text string) string { return strings.ReplaceAll(safetext.Block(text), "\t", tabMark) }

// update handles a key or pasted text, and reports false if there is no room for it.
func (a *area) update(msg tea.Msg) bool {
	if tooLong(a.text) {
		return false
	}
	if paste, ok := msg.(tea.PasteMsg); ok {
		if tooLong(a.text + paste.Content) {
			return false
		}
		// Terminals paste a line end as the enter key sends it.
		lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(paste.Content)
		msg = tea.PasteMsg{Content: marked(lines)}
	}
	before := a.input.Value()
	presses := 1
	if key, ok := msg.(tea.KeyPressMsg); ok && key.String() == "backspace" && a.afterTab() {
		presses = len([]rune(tabMark))
	}
	for range presses {
		a.input, _ = a.input.Update(msg)
	}
	if after := a.input.Value(); after != before {
		a.text = markedTab().ReplaceAllString(after, "\t")
	}
	return true
}

func (a *area) afterTab() bool {
	return !a.input.HasSelection() && strings.HasSuffix(a.beforeCursor(), tabMark)
}

// beforeCursor is the cursor's line as far as the cursor.
func (a *area) beforeCursor() string {
	line := []rune(strings.Split(a.input.Value(), "\n")[a.input.Line()])
	return string(line[:a.input.Column()])
}

// view draws the text in as many rows as it needs, between least and most.
func (a *area) view(width, least, most int, focused bool) []string {
	if focused {
		a.input.Focus()
	} else {
		a.input.Blur()
	}
	a.input.DynamicHeight = true
	a.input.MinHeight = min(least, most)
	a.input.MaxHeight = max(most, 1)
	a.input.MaxContentHeight = 2 * maxTyped // or MaxHeight would limit the text too
	a.input.SetWidth(max(width, 2))
	if focused {
		a.input, _ = a.input.Update(nil) // scrolls the cursor into the new size
	}
	return strings.Split(a.input.View(), "\n")
}
