package editor

import (
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// A form is one draft being written.
type form struct {
	w        *ui.Workbench
	pane     *ui.Pane
	autosave *autosave

	draft model.Draft
	// title is nil for a plain comment. code outlives a suggestion's removal, so
	// that asking for it again brings the text back.
	title, body, code *area
	focus             *area

	preview *preview // nil while typing
	saving  bool
	saved   bool
}

func openForm(w *ui.Workbench, draft model.Draft, closed func()) *form {
	f := &form{w: w, autosave: newAutosave(w, draft)}
	f.load(draft)
	f.pane = &ui.Pane{Layout: ui.Dock, Typing: true, Scopes: []keys.Scope{scope}, View: f.view, Input: f.input}
	f.pane.Closed = func() {
		closed()
		f.finish()
	}
	w.Send(ui.Editing{DraftID: draft.ID})
	w.Open(f.pane)
	if f.draft.Kind == model.DraftComment && f.draft.Anchor.Snapshot == "" {
		f.moveTo(record.PlaceOf(f.draft.Anchor))
	}
	return f
}

func (f *form) load(draft model.Draft) {
	f.draft = draft
	f.title = nil
	f.code = nil
	if draft.Title != "" || draft.Base.Title != "" {
		f.title = newArea(draft.Title, "Title")
	}
	f.body = newArea(draft.Body, "Write in Markdown")
	if draft.Suggestion != nil {
		f.code = newArea(*draft.Suggestion, removalNote)
	}
	f.setFocus(f.body)
}

const removalNote = "Left empty, this suggests removing the lines"

func (f *form) fields() []*area {
	fields := []*area{f.body}
	if f.title != nil {
		fields = []*area{f.title, f.body}
	}
	if f.draft.Suggestion != nil {
		fields = append(fields, f.code)
	}
	return fields
}

func (f *form) input(msg tea.Msg) {
	if f.preview != nil {
		if f.preview.scroll(msg) {
			return
		}
		f.preview = nil
	}
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		if f.focus == f.title && msg.String() == "enter" {
			f.setFocus(f.body)
			return
		}
	case tea.PasteMsg:
	default:
		return
	}
	if !f.focus.update(msg) {
		f.w.Warn("That is more text than fits here. Press " + f.w.Keys.Key("editor-external") + " to go on in $EDITOR.")
	}
	f.gather()
}

// insert adds dictated words at the cursor.
func (f *form) insert(text string) {
	if f.focus.text != "" && strings.TrimRightFunc(f.focus.text, unicode.IsSpace) == f.focus.text {
		text = " " + text
	}
	f.input(tea.PasteMsg{Content: text})
}

// gather reads the fields into the draft, and keeps it if that changed it.
func (f *form) gather() {
	before := f.draft.Wording
	if f.title != nil {
		f.draft.Title = strings.ReplaceAll(f.title.text, "\n", " ")
	}
	f.draft.Body = f.body.text
	if f.draft.Suggestion != nil {
		f.draft.Suggestion = new(f.code.text)
	}
	if !f.draft.Equal(before) {
		f.autosave.keep(f.draft)
	}
}

func (f *form) setFocus(to *area) {
	f.focus = to
	to.input.Focus() // a key typed ahead may come before the next view
}

func (f *form) tab() {
	if f.completeMention() {
		return
	}
	if f.focus == f.code {
		f.input(tea.PasteMsg{Content: "\t"})
		return
	}
	fields := f.fields()
	f.setFocus(fields[(slices.Index(fields, f.focus)+1)%len(fields)])
}

func (f *form) backTab() {
	fields := f.fields()
	f.setFocus(fields[(slices.Index(fields, f.focus)+len(fields)-1)%len(fields)])
}

func (f *form) needFinding() string {
	if f.draft.Kind != model.DraftComment && f.draft.Kind != model.DraftEdit {
		return "That is for comments on the code."
	}
	return ""
}

func (f *form) needNewLines() string {
	switch at := f.draft.Anchor; {
	case f.needFinding() != "":
		return f.needFinding()
	case f.draft.Suggestion != nil:
		return ""
	case at.Line == 0:
		return "A suggestion replaces lines, and this comment is on the whole file."
	case at.Side == model.Left:
		return "A suggestion replaces lines of the new file, and these are of the old one."
	case at.Snapshot == "":
		return "The change is still loading."
	}
	return ""
}

func (f *form) toggleSuggestion() {
	f.preview = nil
	if f.draft.Suggestion != nil {
		f.draft.Suggestion = nil
		f.setFocus(f.body)
	} else {
		if f.code == nil {
			f.code = newArea(codeOf(f.draft.Anchor), removalNote)
		}
		f.draft.Suggestion = new(f.code.text)
		f.setFocus(f.code)
	}
	f.autosave.keep(f.draft)
}

func codeOf(at model.Anchor) string {
	return strings.TrimSuffix(strings.ReplaceAll(strings.Join(at.Text, "\n")+"\n", "\r\n", "\n"), "\n")
}

func (f *form) cycleSeverity() {
	order := []model.Severity{"", model.Low, model.Medium, model.High, model.Critical}
	f.draft.Severity = order[(f.draft.Severity.Rank()+1)%len(order)]
	f.autosave.keep(f.draft)
}

func (f *form) askLines() {
	widget.Prompt(f.w, "Lines, such as 12 or 12-14; none for the whole file", f.draft.Anchor.Lines(), func(typed string) {
		place := record.PlaceOf(f.draft.Anchor)
		var err error
		place.StartLine, place.Line, err = parseLines(typed)
		if err != nil {
			f.w.Fail(err)
			return
		}
		f.moveTo(place)
	})
}
