package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A large pull request is slow to read from a host that is well. So a reading is
// given up only if, after probeAfter, the smallest query gets no answer either.
const (
	probeAfter = time.Second
	probeWait  = 2 * time.Second
)

// readPullRequest gives up early on a silent host, if the store can stand in.
func (a *App) readPullRequest(ctx context.Context, client *forge.Client, req Request, target Target) (model.PullRequest, error) {
	if !req.StoredIfSilent || !a.isStored(ctx, target) {
		return client.PullRequest(ctx, target.Ref)
	}
	reading, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	silent := fmt.Errorf("%w %s: no answer within %s", forge.ErrOffline, target.Ref.Repository.Host, probeAfter+probeWait)
	timer := time.AfterFunc(probeAfter, func() {
		probe, cancel := context.WithTimeout(reading, probeWait)
		defer cancel()
		if _, err := client.Viewer(probe); errors.Is(err, context.DeadlineExceeded) {
			giveUp(silent)
		}
	})
	defer timer.Stop()
	pr, err := client.PullRequest(reading, target.Ref)
	if err != nil && errors.Is(context.Cause(reading), silent) {
		return pr, silent
	}
	return pr, err
}

func (a *App) isStored(ctx context.Context, target Target) bool {
	db, err := a.Store()
	if err != nil {
		return false
	}
	view, err := db.FindView(ctx, target.Kind, target.Alias)
	if err != nil {
		return false
	}
	position, err := store.Get(ctx, db, view, (*store.Tx).Position)
	return err == nil && position.Snapshot != ""
}
