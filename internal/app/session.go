package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A source is where a change comes from: git, GitHub, a patch or the store.
type source interface {
	// Change lists the files at once. They need not have their hunks.
	Change() model.Change
	// Stream gives every listed file, in order and with its hunks.
	Stream(ctx context.Context, each func(model.File) error) error
	// Content gives one side of a streamed file, or fs.ErrNotExist if the
	// source will never have it.
	Content(ctx context.Context, file model.File, side model.Side) ([]byte, error)
	// Tree reaches beyond the changed files, and is nil where the source cannot.
	Tree(side model.Side) review.Tree
	Close()
}

// A Session is one view of a record at one head. It never moves to another
// head: Reopen does that.
type Session struct {
	app     *App
	store   *store.Store
	view    store.View
	request Request
	target  Target
	opened  time.Time

	// life ends at Close. It bounds work that several callers wait for.
	life context.Context
	end  context.CancelFunc

	hosting hosting
	source  source
	loader  *loader
	rules   func() (*review.Rules, error)
}

func (a *App) newSession(db *store.Store, view store.View, req Request, target Target) *Session {
	s := &Session{app: a, store: db, view: view, request: req, target: target, opened: time.Now()}
	s.life, s.end = context.WithCancel(context.Background())
	return s
}

// showing completes a session with the source of its change.
func (s *Session) showing(from source) *Session {
	s.source, s.loader = from, newLoader(s.life, from)
	s.rules = sync.OnceValues(func() (*review.Rules, error) { return review.LoadRules(s.life, from.Tree(model.Left)) })
	return s
}

// Close stops whatever the session is still reading.
func (s *Session) Close() {
	s.end()
	s.source.Close()
}

// Target is what the session has under review.
func (s *Session) Target() Target { return s.target }

// Skip says whether a loaded file is one that nobody needs to read, such as a
// generated one, and why.
func (s *Session) Skip(file model.File) (model.Skip, bool) {
	// Broken rules skip only what is always skipped. Review reports them.
	rules, _ := s.rules()
	return rules.Skip(file)
}

// Content returns one side of a file, changed or not, by its File.Path. It
// gives fs.ErrNotExist when there is none to be had, as in a patch.
func (s *Session) Content(ctx context.Context, path string, side model.Side) ([]byte, error) {
	file, changed, err := s.loader.file(ctx, path)
	switch {
	case err != nil:
		return nil, err
	case changed && file.Exists(side):
		return s.source.Content(ctx, file, side)
	case !changed && s.source.Tree(side) != nil:
		return s.source.Tree(side).Read(ctx, path)
	}
	return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
}

// snapshot is the session's change as lifecycle takes it.
func (s *Session) snapshot(ctx context.Context) (lifecycle.Snapshot, error) {
	key, err := s.Key(ctx)
	if err == nil {
		err = s.Load(ctx, nil)
	}
	content := func(path string, side model.Side) ([]byte, bool) {
		text, err := s.Content(ctx, path, side)
		return text, err == nil
	}
	return lifecycle.Snapshot{Key: key, Change: s.Change(), Content: content}, err
}

// snapshotAt is an earlier snapshot of the record, or store.ErrNotFound.
func (s *Session) snapshotAt(ctx context.Context, key string) (lifecycle.Snapshot, error) {
	earlier, err := s.showingKept(ctx, key)
	if err != nil {
		return lifecycle.Snapshot{}, err
	}
	return earlier.snapshot(ctx)
}

// maxKeptFile bounds the contents kept of one file. Its hunks are always kept.
const maxKeptFile = 16 << 20

// keep stores the session's change with both sides of its files.
func (s *Session) keep(ctx context.Context) error {
	snapshot, err := s.snapshot(ctx)
	if err != nil {
		return err
	}
	return s.store.Keep(ctx, s.view, snapshot.Key, snapshot.Change, func(file model.File, side model.Side) ([]byte, error) {
		content, err := s.source.Content(ctx, file, side)
		if errors.Is(err, fs.ErrNotExist) || len(content) > maxKeptFile {
			return nil, store.ErrNotFound
		}
		return content, err
	})
}

// Seen records, after a Sync, that the user has this head before them. It also
// does what Focus does.
func (s *Session) Seen(ctx context.Context) error {
	key, err := s.Key(ctx)
	if err != nil {
		return err
	}
	return s.update(ctx, func(tx *store.Tx) error { return errors.Join(tx.SetSeen(key), tx.Touch()) })
}

// Focus makes this the view in which commands that take a finding's id act.
func (s *Session) Focus(ctx context.Context) error { return s.update(ctx, (*store.Tx).Touch) }

func (s *Session) update(ctx context.Context, write func(*store.Tx) error) error {
	return s.store.Update(ctx, s.view, write)
}
