package findings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// A facet is something that findings are sorted and filtered by.
type facet struct {
	name, key string
	// values are in the order of sorting.
	values []string
	of     func(*model.Finding) string
}

var facets = [...]facet{
	{"severity", "1", []string{"critical", "high", "medium", "low", "none"}, func(f *model.Finding) string { return cmp.Or(string(f.Severity), "none") }},
	{"status", "2", []string{"new", "still open", "to check", "disputed", "fixed", "gone"}, func(f *model.Finding) string { return card.StatusName(f.Status) }},
	{"source", "3", []string{"model", "check", "human", "import", "thread", "agent"}, func(f *model.Finding) string { return string(f.Source) }},
	{"decision", "4", []string{"proposed", "accepted", "rejected"}, func(f *model.Finding) string { return string(f.Decision) }},
}

// A query says which findings are listed, and in what order. The zero query
// lists them all, the most severe first.
type query struct {
	// only holds the one value that each facet lets through, or "" for any.
	only [len(facets)]string
	text string
	// order is an index into facets, or their number for the order of the diff.
	order int
}

func (q query) matches(f *model.Finding) bool {
	for i, only := range q.only {
		if only != "" && facets[i].of(f) != only {
			return false
		}
	}
	if q.text == "" {
		return true
	}
	all := strings.Join([]string{f.ID, f.Title, f.Body, f.Category, f.Origin, f.Anchor.Path}, "\n")
	return strings.Contains(strings.ToLower(all), strings.ToLower(q.text))
}

func (q query) compare(a, b entry) int {
	if q.order == len(facets) {
		return byPlace(a, b)
	}
	by := facets[q.order]
	return cmp.Or(slices.Index(by.values, by.of(a.finding))-slices.Index(by.values, by.of(b.finding)), byPlace(a, b))
}

func byPlace(a, b entry) int {
	x, y := a.anchor(), b.anchor()
	return cmp.Or(cmp.Compare(x.Path, y.Path), x.Line-y.Line)
}

func (f *feature) listed() ([]entry, string) {
	var entries []entry
	all := f.w.State.Findings
	for i := range all {
		if f.query.matches(&all[i]) {
			entries = append(entries, entry{finding: &all[i]})
		}
	}
	slices.SortStableFunc(entries, f.query.compare)
	if len(all) == 0 {
		return nil, "There are no findings yet."
	}
	return entries, "No finding passes these filters. Press " + f.w.Keys.Key("list-clear") + " to clear them."
}

func (f *feature) queryBindings() []keys.Binding {
	bindings := []keys.Binding{{
		Name: "list-sort", Scope: listScope, Keys: []string{"s"}, Help: "sort by the next column",
		Run: func() { f.requery(func(q *query) { q.order = (q.order + 1) % (len(facets) + 1) }) },
	}}
	for i, by := range facets {
		bindings = append(bindings, keys.Binding{
			Name: "list-filter-" + by.name, Scope: listScope, Keys: []string{by.key}, Help: "list only the next " + by.name,
			Run: func() { f.requery(func(q *query) { q.only[i] = f.nextValue(by, q.only[i]) }) },
		})
	}
	return append(bindings,
		keys.Binding{Name: "list-filter-text", Scope: listScope, Keys: []string{"/"}, Help: "list only those with a text or path", Run: f.askText},
		keys.Binding{
			Name: "list-clear", Scope: listScope, Keys: []string{"0"}, Help: "clear the filters",
			Run: func() { f.requery(func(q *query) { *q = query{order: q.order} }) },
		})
}

// nextValue skips the values that no finding has, and ends with any.
func (f *feature) nextValue(by facet, after string) string {
	all := f.w.State.Findings
	for _, value := range by.values[slices.Index(by.values, after)+1:] {
		for i := range all {
			if by.of(&all[i]) == value {
				return value
			}
		}
	}
	return ""
}

func (f *feature) askText() {
	widget.Prompt(f.w, "List only findings with", f.query.text, func(text string) {
		f.requery(func(q *query) { q.text = text })
	})
}

func (f *feature) requery(change func(*query)) {
	change(&f.query)
	f.all.refresh()
	f.all.list.Select(0)
}

// filterBar names every filter or, where they do not fit, those that are set.
func (f *feature) filterBar(width int) string {
	th := f.w.Theme
	var all, set []string
	add := func(action, name, value string) {
		item := widget.Hint(th, f.w.Keys.Key(action), name)
		if value != "" {
			item = th.Key.Render(f.w.Keys.Key(action)) + " " + th.Match.Render(safetext.Line(value))
			set = append(set, item)
		}
		all = append(all, item)
	}
	for i, by := range facets {
		add("list-filter-"+by.name, by.name, f.query.only[i])
	}
	add("list-filter-text", "text", f.query.text)
	order := "place"
	if f.query.order < len(facets) {
		order = facets[f.query.order].name
	}
	filters := strings.Join(all, "  ")
	sorting := widget.Hint(th, f.w.Keys.Key("list-sort"), "by "+order)
	if len(set) > 0 && cells.Width(filters+" "+sorting) > width {
		filters = strings.Join(set, "  ")
		sorting = cells.FirstToFit(width-cells.Width(filters)-1, sorting)
	}
	return cells.Spread(filters, sorting, width)
}
