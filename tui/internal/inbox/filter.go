package inbox

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/inbox"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

func (f *feature) setFilter(filter inbox.Filter) {
	f.filter = filter
	f.pane.Title = widget.Join(" · ", "Inbox", filter.Repo, filter.Text)
	f.show(f.all)
}

func (f *feature) askForText() {
	widget.Prompt(f.w, "Only those with these words", f.filter.Text, func(text string) {
		f.setFilter(inbox.Filter{Repo: f.filter.Repo, Text: text})
	})
}

func (f *feature) askForRepository() {
	var names []string
	for _, e := range f.all.Entries {
		names = append(names, e.Ref.Repository.String())
	}
	slices.Sort(names)
	names = slices.Compact(names)
	var choices []widget.Choice
	for _, name := range names {
		choices = append(choices, widget.Choice{Label: name})
	}
	names = append(names, "")
	widget.Pick(f.w, "Only those of", append(choices, widget.Choice{Label: "every repository", Dim: true}), func(index int) {
		f.setFilter(inbox.Filter{Repo: names[index], Text: f.filter.Text})
	})
}

func (f *feature) needFilter() string {
	if f.filter == (inbox.Filter{}) {
		return "No filter is set."
	}
	return ""
}
