package ui

import (
	"context"
	"errors"

	"github.com/gh-grippy/gh-grippy/model"
)

// eagerFiles is as many files as a first screen could show.
const eagerFiles = 32

// Start tells the features that the screen is open, and brings in the review:
// the files one by one, then what is stored, then what a sync makes of it.
func (w *Workbench) Start() {
	w.Send(Opened{})
	if w.Session == nil {
		return
	}
	w.follow = w.Session.Record.StateReader()
	w.spawn(func() {
		err := w.load(w.ctx)
		if err != nil && !errors.Is(err, context.Canceled) {
			w.Post(func() {
				w.Offer(Offer{ID: "load", Text: err.Error(), Tone: Failure, Action: "reload", Label: "try again"})
			})
		}
	})
}

func (w *Workbench) load(ctx context.Context) error {
	err := w.Session.Source.Load(ctx, func(index int, file model.File) {
		post := w.Post
		if index >= eagerFiles {
			post = w.postLazily
		}
		post(func() { w.Send(FileLoaded{index, file}) })
	})
	if err != nil {
		return err
	}
	w.loaded.Store(true)
	w.Reload()
	if _, err := w.Session.Sync(ctx); err != nil {
		return err
	}
	if err := w.Session.Record.Seen(ctx); err != nil {
		return err
	}
	w.Post(func() {
		w.Refresh(func() {
			w.Ready = true
			w.Send(Ready{})
		})
	})
	defer w.Reload()
	return w.Session.KeepForOffline(ctx)
}
