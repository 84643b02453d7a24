package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/store"
)

// ErrNothingStored reports a target that has never been opened on this machine.
var ErrNothingStored = errors.New("nothing is stored")

// OpenStored returns a session on the target as it was last synced, from the
// store alone, or ErrNothingStored.
func (a *App) OpenStored(ctx context.Context, req Request) (*Session, error) {
	target, _, err := a.locate(ctx, req)
	if err != nil {
		return nil, err
	}
	s, err := a.openStoredTarget(ctx, req, target)
	if errors.Is(err, ErrNothingStored) && target.Kind == Worktree { // only the hook may have seen it
		target.Kind = Push
		return a.openStoredTarget(ctx, req, target)
	}
	return s, err
}

func (a *App) openStoredTarget(ctx context.Context, req Request, target Target) (*Session, error) {
	db, err := a.store()
	if err != nil {
		return nil, err
	}
	view, err := db.FindView(ctx, target.Kind, target.alias)
	var s *Session
	if err == nil {
		s, err = a.newSession(db, view, req, target).showingStored(ctx)
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("%w for %s", ErrNothingStored, target.Label)
	}
	return s, err
}

// OpenFinding returns a stored session on the view in which the user last had
// a finding before them, and the finding's id as the store spells it.
func (a *App) OpenFinding(ctx context.Context, typed string) (s *Session, id string, err error) {
	view, id, err := a.findFinding(ctx, typed)
	if err == nil {
		s, err = a.openStoredView(ctx, view)
	}
	return s, id, err
}

func (a *App) findFinding(ctx context.Context, typed string) (view store.View, id string, err error) {
	db, err := a.store()
	if err != nil {
		return view, "", err
	}
	id = strings.ToLower(strings.TrimSpace(typed))
	view, err = db.ViewOfFinding(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		err = unknownFinding(typed)
	}
	return view, id, err
}

func (a *App) openStoredView(ctx context.Context, view store.View) (*Session, error) {
	db, err := a.store()
	if err != nil {
		return nil, err
	}
	aliases, err := store.Get(ctx, db, view, (*store.Tx).Aliases)
	if err != nil {
		return nil, err
	}
	target := newTarget(view.Kind, aliasFor(view, aliases))
	return a.newSession(db, view, requestFor(target), target).showingStored(ctx)
}

// OpenAsSeen returns a session on a pull request at the head that the user last
// saw, with no network. Any other target, or one never seen, is as in OpenSynced.
func (a *App) OpenAsSeen(ctx context.Context, req Request) (*Session, error) {
	if kind, _, err := req.parse(); err != nil || kind != PullRequest {
		return a.OpenSynced(ctx, req)
	}
	s, err := a.OpenStored(ctx, req)
	if errors.Is(err, ErrNothingStored) {
		return a.OpenSynced(ctx, req)
	} else if err != nil {
		return nil, err
	}
	position, err := store.Get(ctx, s.store, s.view, s.position)
	if err != nil {
		return nil, err
	}
	if position.Seen != "" && position.Seen != position.Snapshot {
		if s, err = s.showingKept(ctx, position.Seen); err != nil {
			return nil, err
		}
	}
	return s, s.Seen(ctx)
}

// aliasFor picks the alias by which a view of a shared record goes.
func aliasFor(view store.View, aliases []store.Alias) store.Alias {
	i := slices.IndexFunc(aliases, func(alias store.Alias) bool {
		return (alias.Kind == store.PullRequestAlias) == (view.Kind == PullRequest)
	})
	if i < 0 {
		return store.Alias{Repository: view.Repository, Kind: store.BranchAlias}
	}
	return aliases[i]
}

func requestFor(target Target) Request {
	switch target.Kind {
	case PullRequest:
		return Request{Target: target.Ref.Repository.Host + "/" + target.Ref.String()}
	case Range:
		return Request{Target: target.alias.Name}
	}
	return Request{Staged: target.Kind == Index}
}

func unknownFinding(id string) error {
	return fmt.Errorf("there is no finding %q here; `gh grippy list` shows the ids", id)
}

// showingStored completes a session with its view's last snapshot, or gives
// store.ErrNotFound.
func (s *Session) showingStored(ctx context.Context) (*Session, error) {
	position, err := store.Get(ctx, s.store, s.view, (*store.Tx).Position)
	if err != nil {
		return nil, err
	}
	return s.showingKept(ctx, position.Snapshot)
}
