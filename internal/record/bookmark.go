package record

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Bookmark is where the user stopped reading a view.
type Bookmark struct {
	Path string     `json:"path"`
	Side model.Side `json:"side,omitempty"`
	Line int        `json:"line,omitempty"` // 0 for the top of the file
	// Row is how far down the screen the line was.
	Row int `json:"row,omitempty"`
	// Text is the start of the line, by which it is found again if it has moved.
	Text string `json:"text,omitempty"`
}

// Layout is how the user likes a diff to be shown. The zero Layout is the default.
type Layout struct {
	Split bool `json:"split,omitempty"`
	Wrap  bool `json:"wrap,omitempty"`
	// NoTree hides the file tree.
	NoTree bool `json:"no_tree,omitempty"`
	// ByPath keeps even a large change in the order of its paths.
	ByPath bool `json:"by_path,omitempty"`
}

var (
	bookmarkDocument = store.Document[Bookmark]{Scope: store.PerView, Name: "bookmark"}
	layoutDocument   = store.Document[Layout]{Scope: store.PerStore, Name: "layout"}
)

// Reading returns the view's bookmark, which has no Path if there is none, and
// the layout that was last chosen for any view.
func (r *Record) Reading(ctx context.Context) (bookmark Bookmark, layout Layout, err error) {
	err = r.Read(ctx, func(tx *store.Tx) error {
		bookmark, err = bookmarkDocument.Get(tx)
		if err != nil {
			return err
		}
		layout, err = layoutDocument.Get(tx)
		return err
	})
	return bookmark, layout, err
}

// SetBookmark records where the user is in this view.
func (r *Record) SetBookmark(ctx context.Context, bookmark Bookmark) error {
	return r.Update(ctx, func(tx *store.Tx) error { return bookmarkDocument.Put(tx, bookmark) })
}

// SetLayout records how to show diffs from now on.
func (r *Record) SetLayout(ctx context.Context, layout Layout) error {
	return r.Update(ctx, func(tx *store.Tx) error { return layoutDocument.Put(tx, layout) })
}
