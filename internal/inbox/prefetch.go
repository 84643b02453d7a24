package inbox

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/watch"
)

// A PrefetchStep says which pull request a prefetch has come to.
type PrefetchStep struct {
	Doing string // such as "syncing acme/shop#482"
	// Position counts from 1 to Total, once for syncing and once for reviewing.
	Position, Total int
}

// PrefetchOptions report a prefetch's progress. Review may be nil.
type PrefetchOptions struct {
	Step   func(PrefetchStep)
	Review func(analysis.ReviewProgress)
}

// A PrefetchResult counts what is ready for use offline.
type PrefetchResult struct {
	Synced, Reviewed int
	// NoModel says why the model did not read them all, if it could not run.
	NoModel error
}

// Prefetch syncs and then reviews every pull request on which it is the user's
// turn. All the syncing comes first, since it is quick and needs the network.
// One that fails does not stop the others, and none counts as seen.
func Prefetch(ctx context.Context, a *app.App, inbox Inbox, o PrefetchOptions) (result PrefetchResult, failures error) {
	due := slices.DeleteFunc(slices.Clone(inbox.Entries), func(e Entry) bool { return e.Group == watch.Waiting })
	var synced []Entry
	for i, entry := range due {
		o.Step(PrefetchStep{"syncing " + entry.Ref.String(), i + 1, len(due)})
		if err := withSynced(ctx, a, entry, (*app.Session).Offline); ctx.Err() != nil {
			return result, ctx.Err()
		} else if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", entry.Ref, err))
		} else {
			synced = append(synced, entry)
		}
	}
	result.Synced = len(synced)
	for i, entry := range synced {
		o.Step(PrefetchStep{"reviewing " + entry.Ref.String(), i + 1, len(synced)})
		err := withSynced(ctx, a, entry, func(s *app.Session) error {
			run, err := analysis.Review(ctx, s, analysis.ReviewOptions{Progress: o.Review})
			result.NoModel = run.Unavailable
			if err != nil {
				return err
			}
			state, err := s.Record.State(ctx)
			if state.Coverage.Model != "" && state.Coverage.Complete() {
				result.Reviewed++
			}
			return err
		})
		switch {
		case ctx.Err() != nil:
			return result, ctx.Err()
		case err != nil:
			failures = errors.Join(failures, fmt.Errorf("%s: %w", entry.Ref, err))
		case result.NoModel != nil:
			return result, failures
		}
	}
	return result, failures
}

// Summary is the result in a sentence or two.
func (r PrefetchResult) Summary() string {
	summary := fmt.Sprintf("Stored for use offline: %d. Read in full by the model: %d.", r.Synced, r.Reviewed)
	if r.NoModel != nil {
		summary += fmt.Sprintf(" The model could not run: %v", r.NoModel)
	}
	return summary
}

func withSynced(ctx context.Context, a *app.App, entry Entry, work func(*app.Session) error) error {
	s, err := a.Open(ctx, entry.Request(), app.Unshown)
	if err != nil {
		return err
	}
	defer s.Close()
	return work(s)
}
