package browse

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/diffview"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// largestFile is the most bytes of an unchanged file that are shown.
const largestFile = 8 << 20

// A codeView is one file at the reviewed commit. A changed file keeps the
// change's marks and its deleted lines, so it shows the base as well.
type codeView struct {
	w    *ui.Workbench
	path string
	diff *diffview.View
	stop func()
}

func newCodeView(w *ui.Workbench, path string) *codeView {
	session := w.Session
	life, end := context.WithCancel(context.Background())
	v := &codeView{w: w, path: path}
	v.diff = diffview.NewOneFile(w.Theme, path, func(string) ([]byte, error) { return contentOf(life, session, path) })
	stopLoading := ui.Go(w, func(ctx context.Context) (model.File, error) {
		return load(ctx, session, path)
	}, func(file model.File, err error) {
		if err != nil {
			file = model.File{Path: path, Unavailable: err.Error()}
		}
		v.diff.SetFile(0, file)
	})
	v.stop = func() {
		stopLoading()
		end()
	}
	return v
}

func contentOf(ctx context.Context, session *app.Session, path string) ([]byte, error) {
	content, err := session.Source.Content(ctx, path, model.Right)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("it cannot be read at this commit; open the review in a clone")
	case len(content) > largestFile:
		return nil, fmt.Errorf("it has more than %d MiB", largestFile>>20)
	}
	return content, err
}

func load(ctx context.Context, session *app.Session, path string) (model.File, error) {
	file, changed, err := session.Source.File(ctx, path)
	if changed || err != nil {
		return file, err
	}
	content, err := contentOf(ctx, session, path)
	return diffview.Unchanged(path, content), err
}

// goTo puts the cursor on a line, and that on a row of the screen.
func (v *codeView) goTo(at model.Anchor, row int) {
	v.diff.Restore(diffview.Place{Path: v.path, Side: at.Side, Line: at.Line, Row: row})
}

// rows draws the file, and starts whatever it needs read or coloured.
func (v *codeView) rows(width, height int) []string {
	v.diff.SetSize(width, height)
	rows := v.diff.Rows()
	for _, job := range v.diff.Work() {
		ui.Go(v.w, func(context.Context) (func(), error) { return job(), nil }, func(finish func(), _ error) { finish() })
	}
	return rows
}
