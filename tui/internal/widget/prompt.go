package widget

import (
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// A Field is one line of text being typed.
type Field struct{ input textinput.Model }

// NewField returns a field that holds text, with the cursor at its end.
func NewField(text string) *Field {
	input := textinput.New()
	input.Prompt = ""
	input.KeyMap.Paste.SetEnabled(false) // it would run a program; the terminal pastes
	input.SetStyles(textinput.Styles{})  // no blinking, and the terminal's own colours
	input.SetValue(safetext.Line(text))
	input.Focus()
	return &Field{input}
}

// Value is the text.
func (f *Field) Value() string { return f.input.Value() }

// Input handles keys and pasted text.
func (f *Field) Input(msg tea.Msg) {
	if paste, ok := msg.(tea.PasteMsg); ok {
		msg = tea.PasteMsg{Content: safetext.Block(paste.Content)}
	}
	f.input, _ = f.input.Update(msg)
}

// View draws the field after a prompt sign.
func (f *Field) View(th *theme.Theme, width int) string {
	f.input.SetWidth(max(width-3, 1))
	f.input.SetCursor(f.input.Position()) // scrolls the cursor into the new width
	return th.Accent.Render("› ") + f.input.View()
}

// Prompt asks for a line of text, and calls done unless the user leaves with Esc.
// The text is not kept, so anything that the user would miss belongs in the editor.
func Prompt(w *ui.Workbench, title, text string, done func(string)) {
	field := NewField(text)
	pane := &ui.Pane{Title: title, Layout: ui.Dock, Typing: true, Scopes: []keys.Scope{keys.Prompt}}
	pane.View = func(width, _ int) []string { return []string{field.View(w.Theme, width)} }
	pane.Input = func(msg tea.Msg) {
		if _, ok := msg.(ui.Confirm); ok {
			w.Close(pane)
			done(field.Value())
			return
		}
		field.Input(msg)
	}
	w.Open(pane)
}
