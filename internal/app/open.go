package app

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/internal/store"
)

// A Mode says which version of a target to open, and how far to go with it.
type Mode int

// The modes.
const (
	// Listed is the target as it is now, as soon as its files are listed. The
	// caller loads their hunks and syncs.
	Listed Mode = iota
	// Synced is Listed and then synced, seen and kept for use offline, for
	// callers that show nothing meanwhile.
	Synced
	// Stored is the target as it was last synced, from the store alone. Without
	// one the error is ErrNothingStored.
	Stored
	// AsSeen is a pull request at the head that the user last saw, with no
	// network. Any other target, or one never seen, is Synced.
	AsSeen
	// Unshown is Synced for callers that show none of the code, so the head does
	// not count as seen, nor the view as the one that the user is in.
	Unshown
)

// Open returns a session on what the request names. The caller closes it.
func (a *App) Open(ctx context.Context, req Request, mode Mode) (*Session, error) {
	switch mode {
	case Synced:
		return a.openSynced(ctx, req)
	case Stored:
		return a.openStored(ctx, req)
	case AsSeen:
		return a.openAsSeen(ctx, req)
	case Unshown:
		return a.openUnshown(ctx, req)
	}
	return a.openListed(ctx, req)
}

func (a *App) openSynced(ctx context.Context, req Request) (*Session, error) {
	s, err := a.openListed(ctx, req)
	if err != nil {
		return nil, err
	}
	return s.syncAndShow(ctx)
}

func (a *App) openUnshown(ctx context.Context, req Request) (*Session, error) {
	s, err := a.openListed(ctx, req)
	if err != nil {
		return nil, err
	}
	if err := s.syncAndKeep(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Session) syncAndKeep(ctx context.Context) error {
	if _, err := s.Sync(ctx); err != nil {
		return err
	}
	return s.KeepForOffline(ctx)
}

// syncAndShow closes the session if it fails.
func (s *Session) syncAndShow(ctx context.Context) (*Session, error) {
	err := s.syncAndKeep(ctx)
	if err == nil {
		err = s.Record.Seen(ctx)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	if err := s.followWithCheckout(ctx); err != nil && s.host.note == "" {
		s.host.note = "Note: " + err.Error() + "."
	}
	return s, nil
}

func (a *App) openListed(ctx context.Context, req Request) (*Session, error) {
	go a.Store() //nolint:errcheck // opens beside git's first calls; the next call gets any error
	if req.push != nil {
		return a.openPush(ctx, req)
	}
	if kind, _, err := req.parse(a.Hosts.Sites); err == nil && kind != PullRequest && kind != Patch {
		return a.openLocal(ctx, req, kind)
	}
	target, patch, err := a.locate(ctx, req)
	if err != nil {
		return nil, err
	}
	if target.Kind == PullRequest {
		return a.openPullRequest(ctx, req, target)
	}
	o, err := a.openView(ctx, req, target)
	if err != nil {
		return nil, err
	}
	return o.session(patch), nil
}

// Reopen returns a new session on the same target as it is now. Comparing the
// two sessions' Keys tells whether anything moved.
func (s *Session) Reopen(ctx context.Context) (*Session, error) {
	if s.Source.Origin().Kind == source.FromPatch { // standard input cannot be read twice
		return s.App.newOpening(s.store, s.view, s.request, s.target).session(source.Patch(s.Source.Change())), nil
	}
	req := s.request
	req.PreferStored = false
	return s.App.openListed(ctx, req)
}

// openView finds or makes a target's view. Any shared aliases are as in
// store.OpenView.
func (a *App) openView(ctx context.Context, req Request, target Target, shared ...store.Alias) (*opening, error) {
	db, err := a.Store()
	if err != nil {
		return nil, err
	}
	view, err := db.OpenView(ctx, target.Kind, target.Alias, shared...)
	if err != nil {
		return nil, err
	}
	return a.newOpening(db, view, req, target), nil
}
