package app_test

import (
	"maps"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
	"github.com/gh-grippy/gh-grippy/model"
)

// A tree is the lines of some files, by path. No line occurs twice, and the
// author never touches a file's first.
type tree map[string][]string

func (t tree) paths() []string { return slices.Sorted(maps.Keys(t)) }

// places lists every line's place, in order.
func (t tree) places() (all []record.Place) {
	for _, path := range t.paths() {
		for i := range t[path] {
			all = append(all, record.Place{Path: path, Line: i + 1})
		}
	}
	return all
}

func (t tree) at(p record.Place) string { return t[p.Path][p.Line-1] }

func (t tree) find(line string) (record.Place, bool) {
	for path, lines := range t {
		if i := slices.Index(lines, line); i >= 0 {
			return record.Place{Path: path, Line: i + 1}, true
		}
	}
	return record.Place{}, false
}

// parted reports whether the line at a place has neither of an anchor's neighbours beside it.
func (t tree) parted(p record.Place, was model.Anchor) bool {
	beside := t[p.Path][max(p.Line-2, 0):min(p.Line+1, len(t[p.Path]))]
	neighbours := slices.Concat(was.Before[max(len(was.Before)-1, 0):], was.After[:min(len(was.After), 1)])
	return !slices.ContainsFunc(neighbours, func(line string) bool { return slices.Contains(beside, line) })
}

// replace puts lines in the place of up to n that follow a place, and returns those.
func (t tree) replace(after record.Place, n int, lines ...string) []string {
	old := t[after.Path]
	end := min(after.Line+n, len(old))
	t[after.Path] = slices.Concat(old[:after.Line], lines, old[end:])
	return old[after.Line:end]
}

func textOf(lines []string) string { return strings.Join(lines, "\n") + "\n" }

// over is the commit that turns an earlier tree into this one.
func (t tree) over(earlier tree) map[string]string {
	files := map[string]string{}
	for path := range earlier {
		files[path] = barerepo.Deleted
	}
	for path, lines := range t {
		files[path] = textOf(lines)
	}
	return files
}

// tree is the changed files at the head that a machine last saw.
func (m *machine) tree() tree {
	seen := tree{}
	for _, file := range m.Source.Change().Files {
		if file.Exists(model.Right) {
			content, err := m.Source.Content(m.t.Context(), file.Path, model.Right)
			m.must(err)
			seen[file.Path] = strings.Fields(string(content))
		}
	}
	return seen
}

func (h *history) latest() tree { return h.pushes[len(h.pushes)-1] }

func (h *history) somewhereIn(t tree) record.Place {
	places := t.places()
	return places[h.IntN(len(places))]
}

func (h *history) authorPushes(*machine) {
	next := maps.Clone(h.latest())
	switch at := h.somewhereIn(next); h.IntN(10) {
	case 0:
		next.replace(at, 0, h.newLines(3)...)
	case 1, 2:
		next.replace(h.aboveAFinding(next), 1, h.newLines(1)...)
	case 3:
		next = h.pushes[h.IntN(len(h.pushes))]
	case 4:
		next[h.word("file")+".go"] = next[at.Path]
		delete(next, at.Path)
	case 5:
		block := next.replace(at, 5)
		next.replace(h.somewhereIn(next), 0, block...)
	case 6:
		next["lib/"+h.word("file")+".go"] = h.newLines(8)
	case 7:
		if len(next) > 2 {
			delete(next, at.Path)
		}
	default:
		next.replace(h.aboveAFinding(next), 2)
	}
	h.pushTree(next, h.IntN(3) == 0)
}

func (h *history) pushLines() {
	next := maps.Clone(h.latest())
	next.replace(h.somewhereIn(next), 0, h.newLines(2)...)
	h.pushTree(next, false)
}

// aboveAFinding is where an author who answers a review would edit, if there is one.
func (h *history) aboveAFinding(t tree) record.Place {
	if titles := slices.Sorted(maps.Keys(h.lines)); len(titles) > 0 {
		if at, ok := t.find(h.lines[titles[h.IntN(len(titles))]]); ok && at.Line > 1 {
			return record.Place{Path: at.Path, Line: at.Line - 1}
		}
	}
	return h.somewhereIn(t)
}

func (h *history) pushTree(next tree, force bool) {
	if force {
		h.forcePush(h.word("push"), next.over(h.base))
	} else {
		h.push(h.word("push"), next.over(h.latest()))
	}
	h.pushes = append(h.pushes, next)
	h.t.Logf("  %.7s, forced %v: %v", h.head(), force, next)
}

func (h *history) authorAnswers(*machine) {
	threads := slices.DeleteFunc(h.threads(), func(t thread) bool { return t.reply == nil })
	if len(threads) == 0 {
		return
	}
	thread := threads[h.IntN(len(threads))]
	if h.IntN(2) == 0 {
		thread.resolve()
		h.closable[historyWord.FindString(thread.comments[0])] = true
	} else {
		thread.reply("Done.")
	}
}
