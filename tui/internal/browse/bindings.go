package browse

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const (
	// awayScope applies in both of the others.
	awayScope    keys.Scope = "Away from the diff"
	resultsScope keys.Scope = "In definitions, uses and matches"
	fileScope    keys.Scope = "In a file"
)

func (f *feature) Bindings() []keys.Binding {
	return slices.Concat(f.startingKeys(), f.resultsKeys(), f.fileKeys())
}

func (f *feature) startingKeys() []keys.Binding {
	bindings := []keys.Binding{
		{
			Name: "look-up", Scope: keys.Finding, Keys: []string{"*"}, Help: "the definition and uses of a name on the line (or click it)",
			Hint: "look up", Rank: keys.Minor, HintWhen: func() bool { return f.w.Selection().Finding == nil }, Disabled: f.needCode, Run: f.lookUp,
		},
		{
			Name: "open-cited", Scope: keys.Finding, Keys: []string{"m"}, Help: "open the other place that the finding cites",
			Hint: "cited code", HintWhen: f.cites, Disabled: f.needCitation, Run: f.openCited,
		},
		{Name: "changed-functions", Scope: keys.Finding, Keys: []string{"@"}, Help: "list the change's functions and types", Run: f.listSymbols},
		{Name: "open-file", Scope: keys.Finding, Keys: []string{"ctrl+o"}, Help: "open any file of the repository", Run: f.pickFile},
		{Name: "search-repository", Scope: keys.Finding, Keys: []string{"ctrl+g"}, Help: "search the whole repository", Run: f.askSearch},
		{Name: "look-comment", Scope: awayScope, Keys: []string{"c"}, Help: "comment on the line", Hint: "comment", Disabled: f.w.NeedLines, Run: f.comment},
		{Name: "look-back", Scope: awayScope, Keys: []string{"esc"}, Help: "go back a step", Hint: "back", Run: f.back},
		{Name: "look-leave", Scope: awayScope, Keys: []string{"q"}, Help: "go all the way back to the diff", Hint: "diff", Run: f.w.CloseAll},
	}
	for i := range bindings {
		bindings[i].Group = "Looking around"
	}
	return bindings
}

func (f *feature) resultsKeys() []keys.Binding {
	turn := func(direction int) func() { return func() { f.list().turn(direction) } }
	return []keys.Binding{
		{Name: "result-open", Scope: resultsScope, Keys: []string{"enter"}, Help: "open the file there", Hint: "open", Disabled: f.needResult, Run: f.openResult},
		{
			Name: "next-name", Scope: resultsScope, Keys: []string{"tab", "l", "right", "*"}, Help: "the next name on the line", Hint: "next name",
			Disabled: f.needNames, Run: turn(1),
		},
		{Name: "previous-name", Scope: resultsScope, Keys: []string{"shift+tab", "h", "left"}, Help: "the previous name", Disabled: f.needNames, Run: turn(-1)},
	}
}

func (f *feature) fileKeys() []keys.Binding {
	on := func(do func(*fileView)) func() { return func() { do(f.file()) } }
	return []keys.Binding{
		{Name: "file-left", Scope: fileScope, Keys: []string{"h", "left"}, Help: "scroll left", Run: on(func(v *fileView) { v.diff.Sideways(-1) })},
		{Name: "file-right", Scope: fileScope, Keys: []string{"l", "right"}, Help: "scroll right", Run: on(func(v *fileView) { v.diff.Sideways(1) })},
		{Name: "file-select", Scope: fileScope, Keys: []string{"v"}, Help: "select a range of lines", Run: on(func(v *fileView) { v.diff.ToggleSelection() })},
		{Name: "file-search", Scope: fileScope, Keys: []string{"/"}, Help: "search the file", Run: on((*fileView).search)},
		{Name: "file-next-match", Scope: fileScope, Keys: []string{"n"}, Help: "next match", Run: on(func(v *fileView) { v.nextMatch(1) })},
		{Name: "file-previous-match", Scope: fileScope, Keys: []string{"N"}, Help: "previous match", Run: on(func(v *fileView) { v.nextMatch(-1) })},
	}
}

func (f *feature) needCode() string {
	if f.w.Focused() != nil && f.file() == nil {
		return "Names are looked up from a line of the diff or of a file."
	}
	if f.onPastLine() {
		return ""
	}
	return f.w.NeedLines()
}

func (f *feature) needResult() string {
	if list := f.list(); list == nil || len(list.hits) == 0 {
		return "There is no result to open."
	}
	return ""
}

func (f *feature) needNames() string {
	if list := f.list(); list == nil || len(list.names) < 2 {
		return "There is no other name to look up."
	}
	return ""
}

// comment opens a result's file first, so that the code shows while the user writes.
func (f *feature) comment() {
	at := f.w.Selection().Anchor
	if f.list() != nil {
		f.openResult()
	}
	f.file().diff.ClearSelection()
	f.w.Send(ui.CommentOn(at, ""))
}

func (f *feature) back() {
	if file := f.file(); file != nil && file.diff.Selecting() {
		file.diff.ClearSelection()
		return
	}
	f.w.Close(f.w.Focused())
}
