package reading

import (
	"context"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/internal/notebook"
	"github.com/gh-grippy/gh-grippy/internal/readorder"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// study begins the work that a file's arrival allows: reading its cells, and
// with the last file, the order and the folds.
func (r *Reader) study(loaded ui.FileLoaded) {
	session := r.w.Session
	if notebook.Is(loaded.File.Path) {
		whole := source.Excerpt{Content: func(ctx context.Context, f model.File, side model.Side) ([]byte, error) {
			return session.Source.Content(ctx, f.Path, side)
		}}
		afterFirstFrame(r, func(ctx context.Context) (model.File, error) {
			return app.NotebookSource(ctx, whole, loaded.File)
		}, func(cells model.File) { r.whole.diff.SetCells(loaded.Index, cells) })
	}
	r.arrived++
	if r.arrived != len(r.whole.files) {
		return
	}
	afterFirstFrame(r, func(ctx context.Context) (readorder.Order, error) {
		whole, err := session.Source.Excerpt(ctx)
		return session.ReadingOrder(whole.Change.Files), err
	}, r.setOrder)
	afterFirstFrame(r, session.Folds, r.whole.diff.SetFolds)
}

// afterFirstFrame does work for the whole change off the loop. If that fails,
// the plain diff stays, which hides nothing.
func afterFirstFrame[T any](r *Reader, work func(context.Context) (T, error), apply func(T)) {
	wait := firstFrame - time.Since(r.opened)
	r.studying++
	ui.Go(r.w, func(ctx context.Context) (T, error) {
		time.Sleep(wait)
		return work(ctx)
	}, func(result T, err error) {
		r.studying--
		if err == nil {
			apply(result)
			r.whole.countLines()
		}
	})
}

// setOrder starts over at the new first file, unless the reading has begun.
func (r *Reader) setOrder(order readorder.Order) {
	r.whole.order = order
	r.arrange(r.whole, keepCurrent)
	if !r.begun {
		r.whole.diff.Top()
	}
}

// A digest is the same work for an excerpt, which is shown once it is done.
type digest struct {
	order readorder.Order
	folds folds.Change
	cells map[int]model.File
}

func digestOf(ctx context.Context, session *app.Session, part source.Excerpt) digest {
	d := digest{order: session.ReadingOrder(part.Change.Files), cells: map[int]model.File{}}
	d.folds, _ = session.FoldsOf(ctx, part) // without them, the plain diff shows
	for i, f := range part.Change.Files {
		if !notebook.Is(f.Path) {
			continue
		}
		if cells, err := app.NotebookSource(ctx, part, f); err == nil {
			d.cells[i] = cells
		}
	}
	return d
}

func (p *page) apply(d digest) {
	p.order = d.order
	for i, cells := range d.cells {
		p.diff.SetCells(i, cells)
	}
	p.diff.SetFolds(d.folds)
}

// countLines tells the tree how much there is to read.
func (p *page) countLines() {
	for i := range p.tree.Entries {
		entry := &p.tree.Entries[i]
		work := p.diff.Workload(i)
		entry.Folded = max(entry.Additions+entry.Deletions-work.Lines, 0)
		entry.FoldedAs = foldWords[work.Kind]
	}
}

// foldWords say what became of a file that has nothing left to read. With no
// kind of fold, it is a notebook.
var foldWords = map[folds.Kind]string{folds.Moved: "moved", folds.Format: "format", folds.Rename: "rename", "": "outputs"}

func (r *Reader) toggleFolding() {
	r.noFolds = !r.noFolds
	r.applyOptions()
	if r.noFolds {
		r.w.Offer(ui.Offer{ID: "folding", Text: "Folding is off.", Action: "folding", Label: "turn it on"})
	} else {
		r.w.Withdraw("folding")
	}
}

func (r *Reader) needMove() string {
	if r.inTree || !r.diff.OnMove() {
		return "Go to moved code first."
	}
	return ""
}

func (r *Reader) toggleNewSide() {
	if !r.diff.ToggleNewSide() {
		r.w.Warn("This file has only one side to show.")
	}
}
