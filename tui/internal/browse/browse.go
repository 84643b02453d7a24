// Package browse looks beyond the diff: at a name's definition and uses, at any
// file of the repository, and at the functions that the change touches.
//
// Each step opens a pane on top of the last, so closing one is a step back.
package browse

import (
	"context"
	"path"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/codenav/impact"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

type feature struct {
	w *ui.Workbench
	// code waits for the change's hunks, so it is for use off the update loop.
	code func() (*codenav.Codebase, error)

	files map[*ui.Pane]*fileView
	lists map[*ui.Pane]*results

	counts []impact.Count
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature {
	f := &feature{w: w, files: map[*ui.Pane]*fileView{}, lists: map[*ui.Pane]*results{}}
	f.code = sync.OnceValues(func() (*codenav.Codebase, error) { return w.Session.OpenCodebase() })
	return f
}

func (f *feature) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case ui.Ready:
		f.countUses()
	case ui.Browse:
		f.openFile(msg.Anchor, "", f.trail(path.Base(msg.Anchor.Path)))
	case ui.Pointed:
		f.lookUpAt(msg.Column)
	case ui.CardsChanged:
		for _, file := range f.files {
			file.showCards()
		}
	case ui.ThemeChanged:
		for _, file := range f.files {
			file.diff.SetTheme(f.w.Theme)
		}
		for _, list := range f.lists {
			list.preview = nil
		}
	}
}

// file is the file view that has the focus, or nil.
func (f *feature) file() *fileView { return f.files[f.w.Focused()] }

// list is the list of results that has the focus, or nil.
func (f *feature) list() *results { return f.lists[f.w.Focused()] }

// withCode does work on the codebase off the update loop, and calls done unless it fails.
func withCode[T any](f *feature, work func(context.Context, *codenav.Codebase) (T, error), done func(T)) (cancel func()) {
	return ui.Go(f.w, func(ctx context.Context) (result T, err error) {
		code, err := f.code()
		if err != nil {
			return result, err
		}
		return work(ctx, code)
	}, func(result T, err error) {
		f.w.Fail(err)
		if err == nil {
			done(result)
		}
	})
}

// unmoved returns a test of whether the user is still where they are now. A pane
// that takes a while to prepare must not open on anything else.
func (f *feature) unmoved() func() bool {
	focused := f.w.Focused()
	at := f.w.Selection().Anchor.Where()
	return func() bool { return f.w.Focused() == focused && f.w.Selection().Anchor.Where() == at }
}
