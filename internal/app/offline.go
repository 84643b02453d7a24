package app

import (
	"context"
	"errors"
	"io/fs"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A keptBase says which snapshot two commits of a pull request gave, and holds
// what a review of it needs from the base.
type keptBase struct {
	Base     string            `json:"base"`
	Head     string            `json:"head"`
	Snapshot string            `json:"snapshot"`
	Rules    source.MemoryTree `json:"rules"`
	// Complete is false when some of the rules could not be read.
	Complete bool `json:"complete"`
}

var baseDocument = store.Document[keptBase]{Scope: store.PerView, Name: "base"}

// KeepForOffline stores the rest of what a synced pull request needs: its checks,
// where it stands, and the base's rules. Logs can be slow to come, so nothing on
// screen should wait for it. It does nothing unless the session is Fresh.
func (s *Session) KeepForOffline(ctx context.Context) error {
	if !s.Fresh() {
		return nil
	}
	pr := *s.host.reading
	var group errgroup.Group
	group.Go(func() error { return s.keepBase(ctx, pr) })
	group.Go(func() error { return s.ReadStanding(ctx) })
	return group.Wait()
}

// keepBase learns which files hold rules by watching the rules being loaded.
func (s *Session) keepBase(ctx context.Context, pr model.PullRequest) error {
	key, err := s.Source.Key(ctx)
	if err != nil {
		return err
	}
	base, err := record.Get(ctx, s.Record, baseDocument.Get)
	if err != nil {
		return err
	}
	if base.Snapshot != key || !base.Complete {
		seen := &watchedTree{Tree: s.Source.Tree(model.Left), read: source.MemoryTree{}}
		// Rules that do not parse are for the review to report.
		rules, _ := review.LoadRules(ctx, seen)
		_, _ = rules.Deepen(ctx, s.Source.Change().Files)
		base = keptBase{Snapshot: key, Rules: seen.read, Complete: !seen.failed}
	} else if base.Base == pr.Base {
		return nil
	}
	base.Base = pr.Base
	base.Head = pr.Head
	return s.Record.UpdateAsAnyone(ctx, func(tx *store.Tx) error { return baseDocument.Put(tx, base) })
}

// A watchedTree remembers what was read from it, by one reader.
type watchedTree struct {
	source.Tree
	read   source.MemoryTree
	failed bool
}

func (w *watchedTree) Paths(ctx context.Context) ([]string, error) {
	paths, err := w.Tree.Paths(ctx)
	w.failed = w.failed || err != nil
	return paths, err
}

func (w *watchedTree) Read(ctx context.Context, path string) ([]byte, error) {
	content, err := w.Tree.Read(ctx, path)
	if err == nil {
		w.read[path] = content
	} else if !errors.Is(err, fs.ErrNotExist) {
		w.failed = true
	}
	return content, err
}

var errRulesNotKept = errors.New("it was not stored for use offline")

// partlyKeptRules cannot tell a file that the base lacks from one that was not kept.
type partlyKeptRules struct{ source.MemoryTree }

func (p partlyKeptRules) Read(_ context.Context, path string) ([]byte, error) {
	if content, kept := p.MemoryTree[path]; kept {
		return content, nil
	}
	return nil, errRulesNotKept
}

// keepChecks lets a review go on without them: many tokens may not read checks.
func (s *Session) keepChecks(ctx context.Context, head string) error {
	return s.whileAt(ctx, head, func(client *forge.Client, known model.PullRequest) error {
		checks, failure := client.Checks(ctx, known)
		return s.Record.SaveChecks(ctx, head, checks, failure)
	})
}
