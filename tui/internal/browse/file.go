package browse

import (
	"context"
	"fmt"
	"path"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/diffview"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const (
	// openingRow is the screen row on which a file's line is first shown.
	openingRow = 5
	// manyRows is more than the wheel moves, and so means the start or the end.
	manyRows = 1000
)

// A fileView is a codeView in a pane, with the cards of its findings.
type fileView struct {
	*codeView
	feature *feature
}

// openFile shows a file at a line, with a text highlighted. Trail says what led there.
func (f *feature) openFile(at model.Anchor, highlight, trail string) {
	v := &fileView{newCodeView(f.w, at.Path), f}
	pane := &ui.Pane{
		Title: trail, Note: "not part of this change", Layout: ui.Full, Scopes: []keys.Scope{fileScope, awayScope},
		View: v.rows, Input: v.input, Selection: v.selection,
	}
	if f.w.Session.Source.Changes(at.Path) {
		pane.Note = "part of this change"
	}
	pane.Closed = func() {
		v.stop()
		delete(f.files, pane)
	}
	f.files[pane] = v
	v.showCards()
	v.diff.SetQuery(highlight)
	v.goTo(at, openingRow)
	f.w.Open(pane)
}

// trail names the steps that led to the focused pane, and one more.
func (f *feature) trail(step string) string {
	const mostSteps = 3
	steps := []string{"Diff"}
	stack, _ := f.w.Stack()
	for _, pane := range stack {
		if list := f.lists[pane]; list != nil {
			steps = append(steps, list.subject)
		}
	}
	if step != "" {
		steps = append(steps, step)
	}
	if len(steps) > mostSteps+1 {
		steps = append([]string{"…"}, steps[len(steps)-mostSteps:]...)
	}
	return widget.Join(" › ", steps...)
}

func (f *feature) pickFile() {
	title := "Open a file"
	var listed []widget.Choice
	picker := widget.PickLater(f.w, title, func(i int) {
		f.openFile(model.Anchor{Path: listed[i].Label, Side: model.Right, Line: 1}, "", f.trail(path.Base(listed[i].Label)))
	})
	withCode(f, func(ctx context.Context, code *codenav.Codebase) ([]widget.Choice, error) {
		paths, partial := code.Paths(ctx)
		if partial {
			title += " (only some are known here)"
		}
		choices := make([]widget.Choice, len(paths))
		for i, name := range paths {
			choices[i] = widget.Choice{Label: name, Path: true}
			if file, changed := code.Changed(name); changed {
				choices[i].Detail = string(file.Status)
			}
		}
		return choices, ctx.Err()
	}, func(choices []widget.Choice) {
		listed = choices
		picker.Fill(title, choices)
	})
}

func (v *fileView) showCards() {
	var blocks []diffview.Block
	for _, card := range v.w.Cards() {
		if card.Anchor.Path == v.path {
			blocks = append(blocks, diffview.Block(card))
		}
	}
	v.diff.SetBlocks(blocks)
}

func (v *fileView) selection() ui.Selection {
	at := v.diff.Cursor()
	return v.w.SelectionAt(ui.Cursor{Path: at.Path, Side: at.Side, StartLine: at.StartLine, Line: at.Line, CardID: at.BlockID})
}

func (v *fileView) input(msg tea.Msg) {
	switch msg := msg.(type) {
	case ui.Move:
		v.move(msg)
	case ui.Click:
		if column := v.diff.ColumnAt(msg.X, msg.Y); column > 0 && !v.diff.Selecting() {
			v.feature.lookUpAt(column)
			return
		}
		v.w.Fail(v.diff.Press(tea.Mouse{X: msg.X, Y: msg.Y, Button: tea.MouseLeft}))
		v.diff.Release()
	}
}

func (v *fileView) move(m ui.Move) {
	switch {
	case m.Pages != 0:
		v.diff.Page(m.Pages)
	case m.Rows == 1 || m.Rows == -1:
		v.diff.Move(m.Rows)
	case m.Rows > manyRows:
		v.diff.Bottom()
	case m.Rows < -manyRows:
		v.diff.Top()
	default:
		v.diff.Scroll(m.Rows)
	}
}

func (v *fileView) search() {
	widget.Prompt(v.w, "Search the file", "", func(text string) {
		v.diff.SetQuery(text)
		if text != "" {
			v.nextMatch(1)
		}
	})
}

func (v *fileView) nextMatch(direction int) {
	query := v.diff.Query()
	if query == "" {
		v.w.Warn("Search first, with " + v.w.Keys.Key("file-search") + ".")
		return
	}
	if rank, total := v.diff.NextMatch(direction); total > 0 {
		v.w.Notify(fmt.Sprintf("Match %d of %d for “%s”.", rank, total, query))
	} else {
		v.w.Warn(fmt.Sprintf("No match for “%s”.", query))
	}
}
