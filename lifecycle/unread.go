package lifecycle

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// unread says why the code of an anchor that has no place may still be there, out
// of the search's sight. It is empty when the search saw all that could hold it.
func (t *Tracker) unread(a model.Anchor) string {
	name := t.now.currentName(a.Path)
	p := t.pairWith(a.Snapshot)
	if p != nil {
		name = p.successor(a.Path, a.Side)
	}
	own, changed := t.now.files[name]
	if changed && own.Exists(model.Right) && own.Unread() != "" {
		return fmt.Sprintf("Its file could not be read (%s)", own.Unread())
	}
	if a.Side == model.Left {
		return ""
	}
	ownIsGone := !changed || !own.Exists(model.Right)
	for _, other := range t.opaqueFiles() {
		if other.Path == name || (p != nil && p.untouched(other, model.Right)) {
			continue
		}
		if (ownIsGone && maySucceed(other.Path, name)) || cellsHold(other, a) {
			return fmt.Sprintf("Its code may now be in %s, where it cannot be followed", other.Path)
		}
	}
	return ""
}

// opaqueFiles lists the files that can hold code without showing its lines.
func (t *Tracker) opaqueFiles() []model.File {
	if t.now.opaque == nil {
		t.now.opaque = []model.File{}
		for _, f := range t.now.Change.Files {
			if f.Exists(model.Right) && (f.Unread() != "" || isNotebook(f.Path)) {
				t.now.opaque = append(t.now.opaque, f)
			}
		}
	}
	return t.now.opaque
}

func isNotebook(name string) bool { return strings.EqualFold(path.Ext(name), ".ipynb") }

// maySucceed reports whether a file is named like another that was renamed or converted.
func maySucceed(name, gone string) bool {
	stem := func(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
	return strings.EqualFold(path.Ext(name), path.Ext(gone)) || strings.EqualFold(stem(name), stem(gone))
}

// cellsHold reports whether a notebook gained an anchor's key line. It compares
// the ASCII words, which no way of writing JSON alters.
func cellsHold(notebook model.File, a model.Anchor) bool {
	if len(a.Text) == 0 {
		return false
	}
	keyWords := strings.FieldsFunc(a.Text[excerpt(a).keyLine()], func(r rune) bool {
		return r > 'z' || letters(string(r)) == 0
	})
	holds := func(l model.Line) bool {
		return l.Added() && !slices.ContainsFunc(keyWords, func(word string) bool { return !strings.Contains(l.Text, word) })
	}
	return len(keyWords) > 0 && slices.ContainsFunc(notebook.Hunks, func(h model.Hunk) bool { return slices.ContainsFunc(h.Lines, holds) })
}
