// Package editor is where comments are written and findings are reworded.
//
// Every change to the text is on disk as a draft a moment later, and leaving
// without saving keeps it.
package editor

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const scope keys.Scope = "In the editor"

type feature struct {
	w    *ui.Workbench
	open *form // nil while nothing is being written
}

// New returns the feature, which answers ui.Compose and ui.Insert.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w} }

func (f *feature) Bindings() []keys.Binding {
	act := func(do func(*form)) func() { return func() { do(f.open) } }
	ask := func(why func(*form) string) func() string {
		return func() string {
			if f.open == nil {
				return "Nothing is being edited."
			}
			return why(f.open)
		}
	}
	return []keys.Binding{
		{Name: "editor-save", Scope: scope, Keys: []string{"ctrl+s"}, Help: "save into the pending review", Hint: "save", Run: act((*form).save)},
		{Name: "editor-leave", Scope: scope, Keys: []string{"esc"}, Help: "leave it unfinished; the text is kept", Hint: "finish later", Run: act((*form).leave)},
		{
			Name: "editor-suggest", Scope: scope, Keys: []string{"ctrl+g"}, Help: "add or remove a suggested change", Hint: "suggest",
			Disabled: ask((*form).needNewLines), Run: act((*form).toggleSuggestion),
		},
		{Name: "editor-preview", Scope: scope, Keys: []string{"ctrl+p"}, Help: "preview the Markdown", Hint: "preview", Run: act((*form).togglePreview)},
		{
			Name: "editor-severity", Scope: scope, Keys: []string{"ctrl+t"}, Help: "change the severity", Hint: "severity",
			Disabled: ask((*form).needFinding), Run: act((*form).cycleSeverity),
		},
		{
			Name: "editor-lines", Scope: scope, Keys: []string{"ctrl+n"}, Help: "change the lines", Hint: "lines",
			Disabled: ask((*form).needFinding), Run: act((*form).askLines),
		},
		{
			Name: "editor-recipient", Scope: scope, Keys: []string{"ctrl+y"}, Help: "reply to your agent, or on the thread", Hint: "for whom",
			Disabled: ask((*form).needThread), Run: act((*form).toggleRecipient),
		},
		{Name: "editor-external", Scope: scope, Keys: []string{"ctrl+o"}, Help: "go on in $EDITOR", Hint: "$EDITOR", Run: act((*form).openExternal)},
		{Name: "editor-next-field", Scope: scope, Keys: []string{"tab"}, Help: "complete an @name; go to the next field; in a suggestion, indent", Run: act((*form).tab)},
		{Name: "editor-previous-field", Scope: scope, Keys: []string{"shift+tab"}, Help: "go to the previous field", Run: act((*form).backTab)},
	}
}

func (f *feature) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case ui.Compose:
		f.compose(msg.Draft)
	case ui.Insert:
		if f.open == nil {
			f.compose(model.Draft{Kind: model.DraftComment, Anchor: msg.Anchor})
		}
		f.open.insert(msg.Text)
	case externalMsg:
		msg.form.takeExternal(msg)
	}
}

func (f *feature) compose(draft model.Draft) {
	if f.open != nil {
		f.w.Close(f.open.pane)
	}
	drafts := f.w.State.Drafts
	i := slices.IndexFunc(drafts, func(d model.Draft) bool { return continues(d, draft) })
	if i >= 0 && draft.ID == "" {
		draft = drafts[i]
	}
	f.open = openForm(f.w, draft, func() { f.open = nil })
}

// continues reports whether a stored draft is an earlier start on a new one. A
// new comment that comes with text of its own is a different comment.
func continues(stored, fresh model.Draft) bool {
	if stored.Kind != fresh.Kind || stored.FindingID != fresh.FindingID {
		return false
	}
	if fresh.Kind == model.DraftGeneral {
		sameStart := fresh.Base.Body != "" || strings.HasPrefix(stored.Body, fresh.Body)
		return sameStart && stored.Base.Equal(fresh.Base)
	}
	if fresh.Kind != model.DraftComment {
		return true
	}
	empty := fresh.Equal(model.Wording{}) && fresh.Verb == ""
	samePlace := stored.Placement != model.Outdated && record.PlaceOf(stored.Anchor) == record.PlaceOf(fresh.Anchor)
	return empty && samePlace
}
