package app

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// PullRequestRef names a request's pull request without opening it. With no target
// that is the one of the current branch.
func (a *App) PullRequestRef(ctx context.Context, req Request) (model.PullRequestRef, error) {
	req, err := a.PullRequestOf(ctx, req)
	if local, ok := errors.AsType[notAPullRequest](err); ok {
		return model.PullRequestRef{}, fmt.Errorf("%s has no pull request; name one by its number or URL", local.Label)
	} else if err != nil {
		return model.PullRequestRef{}, err
	}
	target, _, err := a.locate(ctx, req)
	return target.Ref, err
}

// ReadStored reads from a pull request's view, and gives the zero T if it has none.
func ReadStored[T any](ctx context.Context, a *App, ref model.PullRequestRef, read func(*store.Tx) (T, error)) (value T, err error) {
	db, err := a.Store()
	if err != nil {
		return value, err
	}
	view, err := db.FindView(ctx, PullRequest, PullRequestTarget(ref).Alias)
	if errors.Is(err, store.ErrNotFound) {
		return value, nil
	} else if err != nil {
		return value, err
	}
	return store.Get(ctx, db, view, read)
}

// PullRequest is the session's own reading, or else the stored one. It does not wait
// for the change to load.
func (s *Session) PullRequest(ctx context.Context) (model.PullRequest, error) {
	if s.Fresh() {
		return *s.host.reading, nil
	}
	return record.Get(ctx, s.Record, record.PullRequestIn)
}

// ReadStanding stores the checks of the session's head, and where the pull request
// stands. What the host does not answer stays as it was.
func (s *Session) ReadStanding(ctx context.Context) error {
	head := s.Source.Change().Head
	var group errgroup.Group
	group.Go(func() error { return s.keepChecks(ctx, head) })
	group.Go(func() error { return s.keepStanding(ctx, head) })
	return group.Wait()
}

func (s *Session) keepStanding(ctx context.Context, head string) error {
	return s.whileAt(ctx, head, func(client *forge.Client, known model.PullRequest) error {
		if standing, err := client.Standing(ctx, known); err == nil {
			return s.Record.SaveStanding(ctx, standing)
		}
		return nil // a review goes on without it
	})
}

// whileAt asks the host about the stored pull request, unless that has another head by now.
func (s *Session) whileAt(ctx context.Context, head string, ask func(*forge.Client, model.PullRequest) error) error {
	known, err := s.Record.PullRequest(ctx)
	if err != nil || known.Head != head {
		return err
	}
	client, err := s.App.Hosts.Client(known.Ref.Repository.Host)
	if err != nil {
		return err
	}
	return ask(client, known)
}
