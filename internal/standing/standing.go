// Package standing says where a pull request stands on its way to being merged,
// and takes it the last steps: it runs a failed job again, and merges.
//
// Nothing that it reads counts as seen. Only the user merges, and only the head
// and the base branch that they saw.
package standing

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// Read asks the host for a pull request with its checks and its Standing. It
// downloads no code and stores nothing.
func Read(ctx context.Context, a *app.App, ref model.PullRequestRef) (model.PullRequest, error) {
	client, err := a.Hosts.Client(ref.Repository.Host)
	if err != nil {
		return model.PullRequest{}, err
	}
	pr, err := client.PullRequest(ctx, ref)
	if err != nil {
		return pr, err
	}
	stored, err := app.ReadStored(ctx, a, ref, record.PullRequestIn)
	if err != nil {
		return pr, err
	}
	known := pr
	known.Checks = stored.Checks // spares their logs
	var group errgroup.Group
	group.Go(func() error {
		standing, err := client.Standing(ctx, known)
		pr.Standing = &standing
		return err
	})
	group.Go(func() (err error) {
		pr.Checks, err = client.Checks(ctx, known)
		if err != nil {
			pr.ChecksProblem = "The checks could not be read: " + err.Error()
		}
		return nil
	})
	err = group.Wait()
	return pr, err
}

// Stored is a pull request as it was last read, or gives app.ErrNothingStored.
func Stored(ctx context.Context, a *app.App, ref model.PullRequestRef) (model.PullRequest, error) {
	pr, err := app.ReadStored(ctx, a, ref, func(tx *store.Tx) (model.PullRequest, error) {
		state, err := record.StateIn(tx)
		if err != nil {
			return model.PullRequest{}, err
		}
		return state.Reading(), nil
	})
	if err == nil && pr.ID == "" {
		err = app.ErrNothingStored
	}
	return pr, err
}

// Of is a pull request's Standing, which is zero until it has been read.
func Of(pr model.PullRequest) model.Standing {
	if pr.Standing == nil {
		return model.Standing{}
	}
	return *pr.Standing
}

// Refresh stores what has become of a session's pull request, after a write to it.
func Refresh(ctx context.Context, s *app.Session) error {
	newer, err := s.Monitor().Newer(ctx)
	if newer != nil {
		newer.Close() // a new head is for the user to ask for
	}
	return err
}
