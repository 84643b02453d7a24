// Package reading is the workbench's main area: the file tree and the diff, and
// every key that moves through them or changes how they look.
//
// It can show one commit, or what is new since the user's review, in place of
// the whole change. The other features never notice: to them, every line is
// given as the whole change numbers it.
package reading

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/readorder"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/diffview"
	"github.com/gh-grippy/gh-grippy/tui/internal/filetree"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// A page is one change, as a tree and a diff.
type page struct {
	files []model.File
	diff  *diffview.View
	tree  *filetree.Tree
	order readorder.Order
	shown []int // the files that the filter leaves, in their order
}

// A Reader implements ui.Reader.
type Reader struct {
	w *ui.Workbench
	// life ends when the screen closes.
	life   context.Context
	end    context.CancelFunc
	opened time.Time

	*page                // the one on screen
	whole   *page        // that of the whole change
	excerpt *excerptView // nil while the whole change is on screen

	cards          []ui.Card
	layout         record.Layout
	hideWhitespace bool
	noFolds        bool
	inOrder        bool // reading order, as against that of the paths
	filter         filter
	stepped        bool // the user has moved by a line, and needs no hint for that
	begun          bool // the user has a place in the change, which must be kept

	// landing is set while what is new is worked out, and landed once the view has gone to an answer.
	landing, landed bool
	told            string // the answers last announced

	inTree    bool // the tree has the focus
	treeWidth int  // as last drawn; 0 when hidden
	treeFile  int  // the file that the tree last followed the diff to
	narrowOK  bool // the user asked for the tree although there is little room

	unsorted []ui.FileLoaded // not yet asked whether they fold
	sorting  bool
	arrived  int // files loaded
	studying int // tasks under way that find the order, folds and cells

	commits     []model.Commit
	wanted      int    // the commit last asked for, which may not have arrived
	stopLoading func() // abandons an excerpt that has not arrived
}

// New returns a reader that is empty until it is sent ui.Opened.
func New(w *ui.Workbench) *Reader {
	r := &Reader{w: w, wanted: notACommit, stopLoading: func() {}}
	r.life, r.end = context.WithCancel(context.Background())
	r.whole = &page{diff: diffview.New(nil, nil, nil), tree: filetree.New(nil)}
	r.page = r.whole
	return r
}

// Update follows the screen's life, and the mouse.
func (r *Reader) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case ui.Opened:
		r.open()
	case ui.FileLoaded:
		r.whole.setFile(msg.Index, msg.File)
		r.unsorted = append(r.unsorted, msg)
		r.foldByRules()
		r.study(msg)
	case ui.Ready:
		r.land()
	case ui.CardsChanged:
		r.landOnAnswer()
	case ui.Handled:
		r.begun = true
		r.whole.diff.Settled()
	case ui.StateChanged:
		r.showState()
		r.followViewed()
	case ui.ThemeChanged:
		r.whole.diff.SetTheme(r.w.Theme)
		r.diff.SetTheme(r.w.Theme)
	case ui.Leaving:
		r.keepPlace()
		r.end()
	case tea.MouseMsg:
		r.mouse(msg)
	}
}

func (r *Reader) open() {
	session := r.w.Session
	// One quick local read, so that the first frame is already the right one.
	bookmark, layout, err := session.Record.Reading(r.life)
	r.w.Fail(err)
	r.layout = layout
	r.opened = time.Now()
	r.whole = r.newPage(session.Source.Change().Files, func(path string) ([]byte, error) {
		return session.Source.Content(r.life, path, model.Right)
	})
	r.whole.order = firstOrder(r.whole.files)
	r.inOrder = len(r.whole.files) >= orderedFrom && !layout.ByPath
	r.begun = bookmark.Path != ""
	r.show(r.whole)
	if named := session.Paths(); named != nil {
		r.setFilter(filter{named: named})
		if !named.Has(bookmark.Path) {
			bookmark = record.Bookmark{}
			r.begun = false
		}
	}
	r.diff.Top()
	r.diff.Restore(diffview.Place(bookmark))
}

func (r *Reader) keepPlace() {
	if session := r.w.Session; r.w.Touched && r.w.State.PushedSinceReview() {
		whole := r.excerpt == nil
		r.w.Keep(func(ctx context.Context) error { return session.Record.SetReadingWhole(ctx, whole) })
	}
	place := r.whole.diff.Place()
	if session := r.w.Session; place.Path != "" {
		r.w.Keep(func(ctx context.Context) error { return session.Record.SetBookmark(ctx, record.Bookmark(place)) })
	}
}

func (r *Reader) newPage(files []model.File, content diffview.Content) *page {
	return &page{files: files, diff: diffview.New(r.w.Theme, files, content), tree: filetree.New(files)}
}

func (p *page) setFile(index int, f model.File) {
	p.diff.SetFile(index, f)
	entry := &p.tree.Entries[index]
	entry.Additions = f.Additions
	entry.Deletions = f.Deletions
}

func (p *page) fold(index int, reason string) {
	p.diff.Fold(index, reason)
	p.tree.Entries[index].Note = reason
}

func (r *Reader) show(p *page) {
	r.page = p
	r.treeFile = filetree.NoFile
	r.applyOptions()
	r.showState()
	if r.filter.count(p) == 0 {
		r.setFilter(filter{})
	} else {
		r.arrange(p, keepCurrent)
	}
}

func (r *Reader) applyOptions() {
	options := diffview.Options{Split: r.layout.Split, Wrap: r.layout.Wrap, HideWhitespace: r.hideWhitespace, NoFolds: r.noFolds}
	if options != r.diff.Options() {
		r.diff.SetOptions(options)
		r.countLines()
	}
}

// foldByRules folds the files that nobody needs to read. The rules come from the
// base branch, so they are asked off the loop, a batch at a time.
func (r *Reader) foldByRules() {
	if r.sorting || len(r.unsorted) == 0 {
		return
	}
	batch := r.unsorted
	session := r.w.Session
	r.unsorted = nil
	r.sorting = true
	ui.Go(r.w, func(context.Context) (map[int]string, error) {
		reasons := map[int]string{}
		for _, loaded := range batch {
			if reason := foldReason(session, loaded.File); reason != "" {
				reasons[loaded.Index] = reason
			}
		}
		return reasons, nil
	}, func(reasons map[int]string, _ error) {
		for index, reason := range reasons {
			r.whole.fold(index, reason)
		}
		r.sorting = false
		r.foldByRules()
	})
}

// foldReason is empty for a file that needs reading, as one does that the change
// itself marks as generated.
func foldReason(session *app.Session, f model.File) string {
	if skip, ok := session.Skip(f); ok && !skip.Unread && skip.Reason != "submodule" {
		return skip.Reason
	}
	return ""
}

func (r *Reader) showState() {
	open := map[string]filetree.Entry{}
	for i := range r.w.State.Findings {
		if f := &r.w.State.Findings[i]; r.w.State.Awaits(*f) {
			entry := open[f.Anchor.Path]
			entry.Findings++
			if card.ByPerson(*f) {
				entry.Comments++
			}
			if f.Severity.Rank() > entry.Severity.Rank() {
				entry.Severity = f.Severity
			}
			open[f.Anchor.Path] = entry
		}
	}
	for i, f := range r.files {
		entry := &r.tree.Entries[i]
		entry.Findings = open[f.Path].Findings
		entry.Comments = open[f.Path].Comments
		entry.Severity = open[f.Path].Severity
		entry.Viewed = r.w.State.Viewed[f.Path] && !r.onCommit()
		r.diff.SetViewed(i, entry.Viewed)
	}
}

// SetCards replaces the cards, and leaves the line being read where it is.
func (r *Reader) SetCards(cards []ui.Card) {
	r.cards = cards
	blocks := make([]diffview.Block, len(cards))
	for i, card := range cards {
		blocks[i] = diffview.Block(card)
	}
	r.setBlocks(r.whole, blocks)
	switch {
	case r.onCommit():
		r.setBlocks(r.page, r.excerpt.place(blocks))
	case r.excerpt != nil:
		r.setBlocks(r.page, r.withEarlierTalk(r.excerpt.place(blocks), blocks))
	}
}

// setBlocks also strikes through the lines that the user has asked to delete.
func (r *Reader) setBlocks(p *page, blocks []diffview.Block) {
	var struck []model.Anchor
	for _, b := range blocks {
		if f := r.w.Finding(b.ID); f != nil && asksToDelete(f) {
			struck = append(struck, b.Anchor)
		}
	}
	p.diff.SetBlocks(blocks)
	p.diff.SetStruck(struck)
	p.countLines()
}

// Cursor is the selection, or else the line or card under the cursor.
func (r *Reader) Cursor() ui.Cursor {
	at := r.diff.Cursor()
	if r.excerpt != nil {
		at = r.excerpt.inWhole(at)
	}
	return ui.Cursor{Path: at.Path, Side: at.Side, StartLine: at.StartLine, Line: at.Line, CardID: at.BlockID}
}

// ClearSelection drops the selected range and any highlight.
func (r *Reader) ClearSelection() { r.diff.ClearSelection() }

// Reveal scrolls to an anchor and highlights it.
func (r *Reader) Reveal(anchor model.Anchor) {
	r.showWhole()
	r.inTree = false
	r.diff.Reveal(anchor)
}

// RevealCard puts the cursor on a card, in the whole change if need be.
func (r *Reader) RevealCard(id string) {
	r.inTree = false
	if !r.diff.GoToBlock(id) && r.whole.diff.GoToBlock(id) {
		r.showWhole()
	}
}

// CursorInFull reports whether all of what the cursor is on is on screen.
func (r *Reader) CursorInFull() bool { return r.diff.CursorInFull() }

// asksToDelete reports whether the user stands by a suggestion to delete lines that are still there.
func asksToDelete(f *model.Finding) bool {
	applies := f.Decision == model.Accepted && f.Open() && f.Placement != model.Outdated
	return applies && f.Suggestion != nil && *f.Suggestion == ""
}
