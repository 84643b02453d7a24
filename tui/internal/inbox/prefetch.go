package inbox

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const prefetchID = "prefetch"

func (f *feature) togglePrefetch() {
	if f.stopPrefetch != nil {
		f.stopPrefetch()
		return
	}
	inbox := f.inbox
	progress := ui.Progress{ID: prefetchID, Cancel: "inbox-prefetch"}
	options := app.PrefetchOptions{
		Step: func(step app.PrefetchStep) {
			f.w.Post(func() {
				progress.Label = step.Doing
				progress.Done = int64(step.Position - 1)
				progress.Total = int64(step.Total)
				f.w.ShowProgress(progress)
			})
		},
		Review: func(p app.ReviewProgress) {
			f.w.Post(func() {
				progress.Note = p.Model
				if !p.Local {
					progress.Note += " at " + p.Host
				}
				f.w.ShowProgress(progress)
			})
		},
	}
	f.stopPrefetch = ui.Go(f.w, func(ctx context.Context) (app.PrefetchResult, error) {
		return f.w.App.Prefetch(ctx, inbox, options)
	}, func(result app.PrefetchResult, err error) {
		f.stopPrefetch = nil
		f.w.EndProgress(prefetchID)
		f.w.Notify(result.Summary())
		f.w.Fail(err)
		f.reload()
	})
}
