package ui

import "context"

// Write changes the store, and must wait for nothing else. Writes happen one at
// a time, in order, even if the user quits. State is read again before done
// runs, so nothing shows as made until it is on disk. If the write fails, the
// error is shown and done, which may be nil, is not called.
func (w *Workbench) Write(write func(context.Context) error, done func()) {
	w.Try(write, func(err error) {
		if err == nil && done != nil {
			done()
		}
	})
}

// Try is Write for a caller that has something to put right when it fails.
func (w *Workbench) Try(write func(context.Context) error, done func(error)) {
	w.awaited++
	w.inOrder(func(ctx context.Context) {
		err := w.record(write(ctx))
		w.readState(ctx)
		w.Post(func() {
			w.awaited--
			w.Fail(err)
			done(err)
		})
	})
}

// Keep is a Write that nothing on screen depends on, such as a draft while it
// is typed: keys do not wait for it, and State is not read again.
func (w *Workbench) Keep(write func(context.Context) error) {
	w.inOrder(func(ctx context.Context) {
		if err := w.record(write(ctx)); err != nil {
			w.Post(func() { w.Fail(err) })
		}
	})
}

// Writing reports whether the user is waiting to see the result of a Write.
func (w *Workbench) Writing() bool { return w.awaited > 0 }

// Reload reads State again. It is safe from any goroutine, and cheap to call often.
func (w *Workbench) Reload() {
	if w.reloading.Swap(true) {
		return
	}
	w.inOrder(func(ctx context.Context) {
		w.reloading.Store(false)
		w.readState(ctx)
	})
}

// Refresh reads State again, and then calls done.
func (w *Workbench) Refresh(done func()) {
	w.inOrder(func(ctx context.Context) {
		w.readState(ctx)
		w.Post(done)
	})
}

func (w *Workbench) readState(ctx context.Context) {
	if !w.loaded.Load() || w.ctx.Err() != nil {
		return
	}
	state, err := w.follow(ctx)
	w.Post(func() {
		if err != nil {
			w.Fail(err)
			return
		}
		w.setState(state)
	})
}
