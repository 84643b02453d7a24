// Package verbs marks a selection for an agent without typing: with a verb, or
// by striking it through.
package verbs

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const group = "Directing an agent"

type feature struct{ w *ui.Workbench }

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return feature{w} }

func (f feature) Bindings() []keys.Binding {
	return []keys.Binding{
		{Name: "verb", Scope: keys.Finding, Group: group, Keys: []string{"V"},
			Help: "put a verb on the selection", Disabled: f.w.NeedFile, Run: f.pickVerb},
		{Name: "strike", Scope: keys.Diff, Group: group, Keys: []string{"D"},
			Help: "strike the lines through (or alt+drag)", Disabled: f.needNewLines, Run: f.strike},
	}
}

func (f feature) Update(msg tea.Msg) {
	if drag, ok := msg.(ui.Dragged); ok && drag.Mod&(tea.ModAlt|tea.ModCtrl) != 0 {
		f.w.Run("strike")
	}
}

func (f feature) needNewLines() string {
	if f.w.Selection().Anchor.Side == model.Left {
		return "The change removes those lines already."
	}
	return f.w.NeedLines()
}

func (f feature) pickVerb() {
	pack, err := f.w.Session.Verbs()
	if err != nil {
		f.w.Fail(err)
		return
	}
	selection := f.w.Selection()
	choices := make([]widget.Choice, len(pack.Verbs))
	for i, verb := range pack.Verbs {
		choices[i] = widget.Choice{Label: widget.Join(" ", verb.Emoji, verb.Label), Detail: "#" + verb.Tag, Alias: verb.Tag}
	}
	widget.Pick(f.w, "Verb", choices, func(i int) { f.mark(selection, pack.Verbs[i]) })
}

// mark gives a finding the verb and accepts it, or makes a new one of the lines.
func (f feature) mark(selection ui.Selection, verb config.Verb) {
	f.write("the verb", "Marked: "+verb.Label+".", func(ctx context.Context) (model.Finding, record.Undo, error) {
		if selection.Finding != nil {
			edit := record.Edit{Change: func(r *record.Remark) { r.Verb = verb.Tag }, Accept: true}
			return f.w.Session.Record.Edit(ctx, selection.Finding.ID, edit)
		}
		remark := record.Remark{Verb: verb.Tag}
		return f.w.Session.Record.Add(ctx, record.PlaceOf(selection.Anchor), remark)
	})
}

func (f feature) strike() {
	at := record.PlaceOf(f.w.Selection().Anchor)
	remark := record.Remark{Wording: model.Wording{Suggestion: new("")}}
	f.write("the strike", "Struck through. Edit it to give a replacement.", func(ctx context.Context) (model.Finding, record.Undo, error) {
		return f.w.Session.Record.Add(ctx, at, remark)
	})
}

func (f feature) write(what, notice string, change func(context.Context) (model.Finding, record.Undo, error)) {
	var marked model.Finding
	var undo record.Undo
	f.w.Write(func(ctx context.Context) (err error) {
		marked, undo, err = change(ctx)
		return err
	}, func() {
		f.w.Undoable(what, undo)
		f.w.Reader.ClearSelection()
		f.w.Reader.RevealCard(marked.ID)
		f.w.Notify(notice)
	})
}
