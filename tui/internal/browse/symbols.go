package browse

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/codenav/impact"
	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

func anchorOf(s codenav.ChangedSymbol) model.Anchor {
	return model.Anchor{Path: s.Path, Side: s.Side(), StartLine: s.Line, Line: s.Line}
}

// listSymbols lets the user go to any function or type that the change touches.
func (f *feature) listSymbols() {
	const title = "Functions and types in this change"
	var listed []codenav.ChangedSymbol
	picker := widget.PickLater(f.w, title, func(i int) {
		f.w.CloseAll()
		f.w.Reader.Reveal(anchorOf(listed[i]))
	})
	withCode(f, func(ctx context.Context, code *codenav.Codebase) ([]codenav.ChangedSymbol, error) {
		symbols, err := code.ChangedSymbols(ctx)
		symbols = slices.DeleteFunc(symbols, func(s codenav.ChangedSymbol) bool { return s.Kind == outline.Value })
		return impact.JoinMoves(ctx, code, symbols), err
	}, func(symbols []codenav.ChangedSymbol) {
		listed = symbols
		if len(symbols) == 0 {
			f.w.Warn("The change touches no function or type in a language that is known.")
		}
		picker.Fill(title, f.choices(symbols))
	})
}

func (f *feature) choices(symbols []codenav.ChangedSymbol) []widget.Choice {
	outside := map[codenav.Query]int{}
	for _, count := range f.counts {
		outside[count.Query()] = count.Outside + count.Implementations
	}
	choices := make([]widget.Choice, len(symbols))
	for i, s := range symbols {
		edit := string(s.Edit)
		if uses := outside[s.Query()]; uses > 0 {
			edit += fmt.Sprintf(", %d outside", uses)
		}
		choices[i] = widget.Choice{
			Label: widget.Join(".", s.Owner, s.Name), Detail: edit + "  " + cells.TruncateLeft(path.Base(s.Path), widestFileName), Alias: s.Path,
		}
	}
	return choices
}

const widestFileName = 18

// countUses notes, under each function that was removed or whose signature
// changed, how many of its uses the change left alone. Without a clone that would
// cost requests, and still not be known.
func (f *feature) countUses() {
	session := f.w.Session
	if kind := session.Source.Origin().Kind; kind == source.FromHost || kind == source.FromPatch {
		return
	}
	withCode(f, func(ctx context.Context, code *codenav.Codebase) ([]impact.Count, error) {
		if !session.InClone() {
			return nil, nil
		}
		return impact.Counts(ctx, code, session.Source.Change())
	}, func(counts []impact.Count) {
		f.counts = counts
		var notes []ui.Card
		for i, count := range counts {
			complete := count.Edit == codenav.SignatureChanged && !count.AtLeast
			if count.Outside+count.Implementations > 0 || complete {
				notes = append(notes, ui.Card{
					ID: fmt.Sprint("uses:", i), Anchor: anchorOf(count.ChangedSymbol), Placement: model.Inline,
					Render: func(width int, focused bool) []string { return []string{f.countRow(count, width, focused)} },
				})
			}
		}
		if len(notes) > 0 {
			f.w.SetNotes(notes)
		}
	})
}

func (f *feature) countRow(count impact.Count, width int, focused bool) string {
	th := f.w.Theme
	style := th.Warn
	uses := text.Pluralize(count.Outside, "use")
	if count.Implementations > 0 {
		uses += " and " + text.Pluralize(count.Implementations, "implementation")
	}
	switch {
	case count.Outside+count.Implementations == 0:
		style = th.Muted
		uses = "no use"
	case count.AtLeast:
		uses = "at least " + uses
	}
	if focused {
		style = style.Strong()
	}
	edit := count.Edit
	if count.Moved {
		edit = impact.MovedAndChanged
	}
	row := style.Render("  ↳ "+uses+" outside this change") + th.Muted.Render(" · "+string(edit))
	return cells.Truncate(row, width)
}
