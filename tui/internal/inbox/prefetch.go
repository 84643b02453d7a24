package inbox

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/inbox"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const prefetchID = "prefetch"

func (f *feature) togglePrefetch() {
	if f.stopPrefetch != nil {
		f.stopPrefetch()
		return
	}
	listed := f.listed
	progress := ui.Progress{ID: prefetchID, Cancel: "inbox-prefetch"}
	options := inbox.PrefetchOptions{
		Step: func(step inbox.PrefetchStep) {
			f.w.Post(func() {
				progress.Label = step.Doing
				progress.Done = int64(step.Position - 1)
				progress.Total = int64(step.Total)
				f.w.ShowProgress(progress)
			})
		},
		Review: func(p analysis.ReviewProgress) {
			f.w.Post(func() {
				progress.Note = p.Model
				if !p.Local {
					progress.Note += " at " + p.Host
				}
				f.w.ShowProgress(progress)
			})
		},
	}
	f.stopPrefetch = ui.Go(f.w, func(ctx context.Context) (inbox.PrefetchResult, error) {
		return inbox.Prefetch(ctx, f.w.App, listed, options)
	}, func(result inbox.PrefetchResult, err error) {
		f.stopPrefetch = nil
		f.w.EndProgress(prefetchID)
		f.w.Notify(result.Summary())
		f.w.Fail(err)
		f.reload()
	})
}
