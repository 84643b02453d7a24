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

// A topic is a heading in help, with its rows.
type topic struct {
	heading string
	entries []entry
}

type entry struct{ keys, does string }

// openHelp lists the keys of the place from which it was opened. In the diff, the
// few that a review needs come first.
func (f feature) openHelp() {
	if p := f.w.Focused(); p != nil && p.Title == helpTitle {
		f.w.Close(p)
		return
	}
	var basics []topic
	if f.w.Reader != nil && f.w.Focused() == nil {
		basics = f.basics()
	}
	topics := topicsOf(f.reachable())
	var pager widget.Pager
	pane := &ui.Pane{Title: helpTitle, Input: pager.Input}
	pane.View = func(width, height int) []string {
		th := f.w.Theme
		rows := inColumns(th, topics, width)
		if basics != nil {
			rule := widget.Rule(th.Border, "─", th.Muted.Render("That is all a review needs. Every key follows."), "", width)
			rows = slices.Concat(inColumns(th, basics, width), []string{"", rule, ""}, rows)
		}
		shown := pager.View(rows, height)
		pane.Note = ""
		if pager.More(rows) {
			pane.Note = "more below"
		}
		return shown
	}
	f.w.Open(pane)
}

// reachable lists the bindings of this place, without those whose key the pane
// has taken for something else.
func (f feature) reachable() []keys.Binding {
	scopes := f.w.Scopes()
	var bindings []keys.Binding
	taken := map[string]bool{}
	for b := range f.w.Keys.In(scopes) {
		winner, bound := f.w.Keys.Lookup(b.Key(), scopes)
		hidden := bound && taken[b.Key()] && winner.Name != b.Name
		if !hidden || f.w.Focused() == nil {
			bindings = append(bindings, b)
		}
		taken[b.Key()] = true
	}
	return bindings
}

func topicsOf(bindings []keys.Binding) []topic {
	var topics []topic
	for _, section := range keys.Sections(bindings) {
		t := topic{heading: section.Heading}
		for _, b := range section.Bindings {
			t.entries = append(t.entries, entry{keyList(b), b.Help})
		}
		topics = append(topics, t)
	}
	return topics
}

// inColumns puts each topic in the column that is shortest so far.
func inColumns(th *theme.Theme, topics []topic, width int) []string {
	columns := make([][]string, max(width/columnWidth, 1))
	each := (width+gap)/len(columns) - gap
	lengths := make([]int, len(columns))
	for _, t := range topics {
		i := slices.Index(lengths, slices.Min(lengths))
		if lengths[i] > 0 {
			columns[i] = append(columns[i], "")
		}
		columns[i] = append(columns[i], th.Title.Render(t.heading))
		for _, e := range t.entries {
			margin := th.Key.Render(cells.Fit(e.keys, keysWidth))
			for _, row := range markdown.Wrap(e.does, each-keysWidth-1) {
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
