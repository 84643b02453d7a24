package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// ErrNothingStored reports a target that has never been opened on this machine.
var ErrNothingStored = errors.New("nothing is stored")

func (a *App) openStored(ctx context.Context, req Request) (*Session, error) {
	target, _, err := a.locate(ctx, req)
	if err != nil {
		return nil, err
	}
	s, err := a.openStoredTarget(ctx, req, target)
	// Only the hook may have seen it, or it may have been opened by its other name.
	for _, other := range map[TargetKind][]TargetKind{Worktree: {Push, Range}, Range: {Worktree, Push}}[target.Kind] {
		if errors.Is(err, ErrNothingStored) {
			target.Kind = other
			s, err = a.openStoredTarget(ctx, req, target)
		}
	}
	return s, err
}

func (a *App) openStoredTarget(ctx context.Context, req Request, target Target) (*Session, error) {
	db, err := a.Store()
	if err != nil {
		return nil, err
	}
	view, err := db.FindView(ctx, target.Kind, target.Alias)
	var s *Session
	if err == nil {
		s, err = a.newOpening(db, view, req, target).storedSession(ctx)
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("%w for %s", ErrNothingStored, target.Label)
	}
	return s, err
}

func (a *App) openStoredView(ctx context.Context, view store.View) (*Session, error) {
	db, err := a.Store()
	if err != nil {
		return nil, err
	}
	aliases, err := store.Get(ctx, db, view, (*store.Tx).Aliases)
	if err != nil {
		return nil, err
	}
	target := a.newTarget(view.Kind, aliasFor(view, aliases))
	return a.newOpening(db, view, target.Request(), target).storedSession(ctx)
}

func (a *App) openAsSeen(ctx context.Context, req Request) (*Session, error) {
	if kind, _, err := req.parse(a.Hosts.Sites); err != nil || kind != PullRequest {
		return a.openSynced(ctx, req)
	}
	s, err := a.openStored(ctx, req)
	if errors.Is(err, ErrNothingStored) {
		s, err = a.openListed(ctx, req)
		if err != nil {
			return nil, err
		}
		// Reading it may have shown that it is stored under its repository's former name.
		if !a.isStored(ctx, s.target) {
			return s.syncAndShow(ctx)
		}
		s.Close()
		s, err = a.openStored(ctx, req)
	}
	if err != nil {
		return nil, err
	}
	position, err := s.Record.Position(ctx)
	if err != nil {
		return nil, err
	}
	// An agent's line numbers come from the last sync, which may have been its own.
	if !a.Actor.IsAgent() && position.Seen != "" && position.Seen != position.Snapshot {
		s, err = s.keptSession(ctx, position.Seen)
		if err != nil {
			return nil, err
		}
	}
	return s, s.Record.Seen(ctx)
}

// aliasFor picks the alias by which a view of a shared record goes.
func aliasFor(view store.View, aliases []store.Alias) store.Alias {
	fits := func(alias store.Alias) bool {
		return (alias.Kind == store.PullRequestAlias) == (view.Kind == PullRequest)
	}
	i := slices.IndexFunc(aliases, func(alias store.Alias) bool { return fits(alias) && alias.Repository == view.Repository })
	if i < 0 {
		i = slices.IndexFunc(aliases, fits)
	}
	if i < 0 {
		return store.Alias{Repository: view.Repository, Kind: store.BranchAlias}
	}
	return aliases[i]
}

// storedSession is a session on its view's last snapshot, or gives
// store.ErrNotFound.
func (o *opening) storedSession(ctx context.Context) (*Session, error) {
	position, err := store.Get(ctx, o.store, o.view, (*store.Tx).Position)
	if err != nil {
		return nil, err
	}
	return o.keptSession(ctx, position.Snapshot)
}

// keptSession is a session on one of the record's snapshots, or store.ErrNotFound.
func (o *opening) keptSession(ctx context.Context, key string) (*Session, error) {
	kept, err := o.store.Snapshot(ctx, o.view, key)
	if err != nil {
		return nil, err
	}
	return o.session(o.keptSource(kept)), nil
}

// keptSource is a stored change, and for a pull request as much of the
// repository around it as can be had.
func (o *opening) keptSource(kept store.Snapshot) source.Source {
	if o.target.Kind != PullRequest {
		return source.Stored(o.store, kept, nil)
	}
	head := sync.OnceValue(func() source.Tree { return o.keptHeadTree(kept) })
	base := sync.OnceValue(func() source.Tree { return o.keptBaseTree(kept) })
	return source.Stored(o.store, kept, func(side model.Side) source.Tree {
		if side == model.Left {
			return base()
		}
		return head()
	})
}

// keptHeadTree also tries the host for a session that was opened from the store
// only to be on screen sooner.
func (o *opening) keptHeadTree(kept store.Snapshot) source.Tree {
	tree := o.treeAt(kept.Change.Head)
	if tree != nil || !o.request.PreferStored || o.host.offline != nil {
		return tree
	}
	repo := o.target.Ref.Repository
	client, err := o.App.Hosts.Client(repo.Host)
	if err != nil {
		return nil
	}
	return &unprovenTree{Tree: source.HostTree(client.Tree(repo, kept.Change.Head))}
}

func (o *opening) keptBaseTree(kept store.Snapshot) source.Tree {
	base, _ := store.Get(o.life, o.store, o.view, baseDocument.Get)
	if base.Snapshot != kept.Key || !base.Complete {
		if tree := o.treeAt(kept.Change.Base); tree != nil {
			return tree
		}
	}
	if !base.Complete {
		return partlyKeptRules{base.Rules}
	}
	return base.Rules
}

// treeAt is nil unless the clone has the commit, or GitHub has just answered.
func (o *opening) treeAt(commit string) source.Tree {
	if repo, err := o.App.Repo(); err == nil {
		if tree, err := repo.TreeAt(o.life, commit); err == nil {
			return tree
		}
	}
	if repo := o.target.Ref.Repository; o.host.reading != nil {
		if client, err := o.App.Hosts.Client(repo.Host); err == nil {
			return source.HostTree(client.Tree(repo, commit))
		}
	}
	return nil
}
