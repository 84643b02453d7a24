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
	"github.com/gh-grippy/gh-grippy/model"
)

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
	// findings lists the view's findings, afresh unless the session is caching.
	findings func(*store.Tx) ([]model.Finding, error)
}

func (a *App) newSession(db *store.Store, view store.View, req Request, target Target) *Session {
	s := &Session{app: a, store: db, view: view, request: req, target: target, opened: time.Now(), findings: (*store.Tx).Findings}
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

// Note is a sentence for the user when the change is not quite the one that
// they asked for, such as the last commit in place of no change at all.
func (s *Session) Note() string {
	if noted, ok := s.source.(interface{ Note() string }); ok {
		return noted.Note()
	}
	return s.hosting.note
}

// beside is a session like s on another source, which is closed when s is.
func (s *Session) beside(from source) *Session {
	context.AfterFunc(s.life, from.Close)
	other := *s
	return other.showing(from)
}

// caching is s for work that lists the findings again and again. Unlike s, it is
// for one goroutine at a time, and what its findings point to must not be altered.
func (s *Session) caching() *Session {
	other := *s
	other.findings = new(store.FindingCache).Findings
	return &other
}
