package general

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const (
	helpTitle                   = "Keys"
	keysWidth, columnWidth, gap = 13, 52, 2
)

// openHelp lists the keys of the place from which it was opened.
func (f feature) openHelp() {
	if p := f.w.Focused(); p != nil && p.Title == helpTitle {
		f.w.Close(p)
		return
	}
	sections := keys.Sections(slices.Collect(f.w.Keys.In(f.w.Scopes())))
	var pager widget.Pager
	pane := &ui.Pane{Title: helpTitle, Input: pager.Input}
	pane.View = func(width, height int) []string {
		rows := inColumns(f.w.Theme, sections, width)
		shown := pager.View(rows, height)
		pane.Note = ""
		if pager.More(rows) {
			pane.Note = "more below"
		}
		return shown
	}
	f.w.Open(pane)
}

// inColumns puts each section in the column that is shortest so far.
func inColumns(th *theme.Theme, sections []keys.Section, width int) []string {
	columns := make([][]string, max(width/columnWidth, 1))
	each := (width+gap)/len(columns) - gap
	lengths := make([]int, len(columns))
	for _, section := range sections {
		i := slices.Index(lengths, slices.Min(lengths))
		if lengths[i] > 0 {
			columns[i] = append(columns[i], "")
		}
		columns[i] = append(columns[i], th.Title.Render(section.Heading))
		for _, b := range section.Bindings {
			margin := th.Key.Render(cells.Fit(keyList(b), keysWidth))
			for _, row := range markdown.Wrap(b.Help, each-keysWidth-1) {
				columns[i] = append(columns[i], margin+" "+row)
				margin = cells.Spaces(keysWidth)
			}
		}
		lengths[i] = len(columns[i])
	}
	height := slices.Max(lengths)
	rows := cells.Box(columns[0], each, height)
	for _, column := range columns[1:] {
		rows = cells.Beside(rows, cells.Spaces(gap), cells.Box(column, each, height))
	}
	return rows
}

// keyList names as many of a binding's keys as fit.
func keyList(b keys.Binding) string {
	if len(b.Keys) == 0 {
		return "(palette)"
	}
	shown := b.Keys
	for len(shown) > 1 && len(strings.Join(shown, " ")) > keysWidth {
		shown = shown[:len(shown)-1]
	}
	return strings.Join(shown, " ")
}

// openPalette offers every action of this place, those that can run now first.
func (f feature) openPalette() {
	var able, unable []keys.Binding
	for b := range f.w.Keys.In(f.w.Scopes()) {
		if b.Unavailable() == "" {
			able = append(able, b)
		} else {
			unable = append(unable, b)
		}
	}
	bindings := slices.Concat(able, unable)
	choices := make([]widget.Choice, len(bindings))
	for i, b := range bindings {
		choices[i] = widget.Choice{Label: b.Help, Detail: b.Key(), Alias: b.Name, Dim: i >= len(able)}
	}
	widget.Pick(f.w, "Actions", choices, func(i int) { f.w.Run(bindings[i].Name) })
}
