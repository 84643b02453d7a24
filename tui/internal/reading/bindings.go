package reading

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
)

// The reader's own scopes, whose keys win over the others' while they apply.
const (
	treeScope      keys.Scope = "File tree"
	selectingScope keys.Scope = "While selecting"
	searchScope    keys.Scope = "After a search"
	excerptScope   keys.Scope = "In a commit"
)

const (
	down, up    = 1, -1
	right, left = 1, -1
	half, full  = 0.5, 1.0
)

// Scopes lists the reader's scopes that apply now, innermost first.
func (r *Reader) Scopes() []keys.Scope {
	var scopes []keys.Scope
	if r.inTree {
		scopes = append(scopes, treeScope)
	}
	if r.diff.Selecting() {
		scopes = append(scopes, selectingScope)
	}
	if r.diff.Query() != "" {
		scopes = append(scopes, searchScope)
	}
	if r.excerpt != nil {
		scopes = append(scopes, excerptScope)
	}
	return scopes
}

// Bindings lists everything that the reader does.
func (r *Reader) Bindings() []keys.Binding {
	return slices.Concat(group("Moving", r.movingKeys()), group("Reading", r.readingKeys()), group("Search and commits", r.narrowingKeys()))
}

func group(heading string, bindings []keys.Binding) []keys.Binding {
	for i := range bindings {
		bindings[i].Group = heading
		if bindings[i].Scope == "" {
			bindings[i].Scope = keys.Diff
		}
	}
	return bindings
}

// offCards is when the footer has room, which on a card goes to the card's keys.
func (r *Reader) offCards() bool { return r.Cursor().CardID == "" }

func with[T any](run func(T), argument T) func() { return func() { run(argument) } }

func (r *Reader) movingKeys() []keys.Binding {
	return []keys.Binding{
		{Name: "line-down", Keys: []string{"j", "down"}, Help: "down a line", Hint: "down", Rank: keys.Minor, HintWhen: func() bool { return !r.stepped && r.offCards() }, Run: with(r.move, down)},
		{Name: "line-up", Keys: []string{"k", "up"}, Help: "up a line", Run: with(r.move, up)},
		{Name: "half-page-down", Keys: []string{"ctrl+d"}, Help: "down half a screen", Run: with(r.scrollPage, half)},
		{Name: "half-page-up", Keys: []string{"ctrl+u"}, Help: "up half a screen", Run: with(r.scrollPage, -half)},
		{Name: "page-down", Keys: []string{"pgdown", "ctrl+f"}, Help: "down a screen", Run: with(r.scrollPage, full)},
		{Name: "page-up", Keys: []string{"pgup", "ctrl+b"}, Help: "up a screen", Run: with(r.scrollPage, -full)},
		{Name: "top", Keys: []string{"g", "home"}, Help: "to the start", Run: func() { r.diff.Top() }},
		{Name: "bottom", Keys: []string{"G", "end"}, Help: "to the end", Run: func() { r.diff.Bottom() }},
		{Name: "left", Keys: []string{"h", "left"}, Help: "scroll left; old side; close a folder", Run: with(r.sideways, left)},
		{Name: "right", Keys: []string{"l", "right"}, Help: "scroll right; new side; open a folder", Run: with(r.sideways, right)},
		{Name: "next-hunk", Keys: []string{"]"}, Help: "next hunk", Run: with(r.nextHunk, down)},
		{Name: "previous-hunk", Keys: []string{"["}, Help: "previous hunk", Run: with(r.nextHunk, up)},
		{Name: "next-finding", Keys: []string{"}"}, Help: "next finding or comment", Hint: "next finding", Rehint: r.nextHint, Disabled: r.needStops, Run: with(r.nextFinding, down)},
		{Name: "previous-finding", Keys: []string{"{"}, Help: "previous finding or comment", Disabled: r.needStops, Run: with(r.nextFinding, up)},
		{Name: "next-file", Keys: []string{"."}, Help: "next file", Run: with(r.nextFile, down)},
		{Name: "previous-file", Keys: []string{","}, Help: "previous file", Run: with(r.nextFile, up)},
		{Name: "find-file", Keys: []string{"ctrl+p"}, Help: "find a file by name", Run: r.findFile},
		{Name: "switch-focus", Keys: []string{"tab"}, Help: "between the file tree and the diff", Run: r.switchFocus},
		{Name: "leave-tree", Scope: treeScope, Keys: []string{"esc"}, Help: "from the file tree back to the diff", Hint: "diff", Run: r.switchFocus},
	}
}

func (r *Reader) readingKeys() []keys.Binding {
	return []keys.Binding{
		{Name: "select", Keys: []string{"v"}, Help: "select a range of lines", Run: r.toggleSelection},
		{Name: "drop-selection", Scope: selectingScope, Keys: []string{"esc"}, Help: "drop the selection", Hint: "deselect", Run: r.ClearSelection},
		{
			Name: "viewed", Keys: []string{"space"}, Help: "mark the file, folder or kind as viewed, or not", Disabled: r.needViewable, Run: r.toggleViewed,
			Hint: "viewed", HintWhen: r.offCards,
		},
		{
			Name: "expand", Keys: []string{"enter"}, Help: "open hidden lines, a fold or a folder", Disabled: r.needExpandable, Run: r.expand,
			Hint: "open", HintWhen: func() bool { return !r.inTree && r.diff.OnFold() },
		},
		{
			Name: "other-end", Keys: []string{"m"}, Help: "to the other end of moved code", Disabled: r.needMove,
			Run: func() { r.diff.GoToOtherEnd() }, Hint: "other end", Rank: keys.Minor,
		},
		{Name: "folding", Keys: []string{"H"}, Help: "show or fold moves, formatting, renames and notebooks' JSON", Run: r.toggleFolding},
		{Name: "new-side", Keys: []string{"ctrl+n"}, Help: "the file's new side alone, or both", Run: r.toggleNewSide},
		{Name: "order", Keys: []string{"b"}, Help: "files in reading order, or by path", Run: r.toggleOrder},
		{Name: "filter", Keys: []string{"&"}, Help: "only the files of a kind or a path, or the unviewed", Run: r.chooseFilter},
		{Name: "more-context", Keys: []string{"+", "="}, Help: "more lines around the hunk", Run: func() { r.w.Fail(r.diff.MoreContext()) }},
		{Name: "whole-file", Keys: []string{"Z"}, Help: "show the whole file", Run: func() { r.w.Fail(r.diff.ShowWholeFile()) }},
		{Name: "only-hunks", Keys: []string{"-"}, Help: "back to the file's hunks", Run: func() { r.diff.OnlyHunks() }},
		{Name: "fold", Keys: []string{"z"}, Help: "fold or unfold the file", Run: func() { r.diff.ToggleFold() }},
		{Name: "split", Keys: []string{"s"}, Help: "split or unified view", Run: func() { r.toggleLayout(&r.layout.Split) }},
		{
			Name: "wrap", Keys: []string{"w"}, Help: "wrap long lines, or not", Run: r.toggleWrap,
			Hint: "wrap", HintWhen: func() bool { return r.offCards() && r.diff.CutsAChange() },
		},
		{Name: "whitespace", Keys: []string{"W"}, Help: "hide or show whitespace changes", Run: r.toggleWhitespace},
		{Name: "tree", Keys: []string{"t"}, Help: "hide or show the file tree", Run: r.toggleTree},
	}
}

func (r *Reader) narrowingKeys() []keys.Binding {
	return []keys.Binding{
		{Name: "search", Keys: []string{"/"}, Help: "search the change", Run: r.search},
		{Name: "next-match", Keys: []string{"n"}, Help: "next match", Disabled: r.needQuery, Run: with(r.nextMatch, down)},
		{Name: "previous-match", Keys: []string{"N"}, Help: "previous match", Disabled: r.needQuery, Run: with(r.nextMatch, up)},
		{Name: "end-search", Scope: searchScope, Keys: []string{"esc"}, Help: "clear the search", Run: func() { r.diff.SetQuery("") }},
		{
			Name: "since-review", Keys: []string{"i"}, Help: "only what changed since your review", Disabled: r.w.NeedReady, Run: r.toggleSinceReview,
			Hint: "since review", HintWhen: func() bool { return r.offCards() && r.excerpt == nil && r.w.State.Round().Number > 1 },
		},
		{
			Name: "next-commit", Keys: []string{">"}, Help: "read the next commit alone", Disabled: r.w.NeedReady, Run: with(r.nextCommit, down),
			Hint: "next commit", HintWhen: r.onCommit,
		},
		{Name: "previous-commit", Keys: []string{"<"}, Help: "read the previous commit alone", Disabled: r.w.NeedReady, Run: with(r.nextCommit, up)},
		{Name: "choose-commit", Help: "choose a commit to read", Disabled: r.w.NeedReady, Run: r.chooseCommit},
		{Name: "whole-change", Scope: excerptScope, Keys: []string{"esc"}, Help: "back to the whole change", Hint: "whole change", Run: r.showWhole},
	}
}
