package ui

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
)

const (
	// grace is how long cancelled work may take to tidy up when a screen closes.
	grace = 2 * time.Second
	// lazyWait is the longest that a lazy post waits for others.
	lazyWait = 50 * time.Millisecond
)

// tasks connects the update loop to the goroutines that work for it.
type tasks struct {
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup

	commands []tea.Cmd
	awaited  int // writes that the next key must wait for

	mu        sync.Mutex
	posted    []func()
	wake      chan struct{}
	lastWrite chan struct{} // closed when the newest write has ended
	reloading atomic.Bool
	unseen    error // only writes touch it, and they run one at a time
}

func newTasks(ctx context.Context) *tasks {
	t := &tasks{wake: make(chan struct{}, 1), lastWrite: make(chan struct{})}
	t.ctx, t.cancel = context.WithCancel(ctx)
	close(t.lastWrite)
	return t
}

// Go does slow work off the update loop, then calls done on it. The work's
// context ends when the screen closes or cancel is called. The work must not
// touch the Workbench, other than its App and Session.
func Go[T any](w *Workbench, work func(context.Context) (T, error), done func(T, error)) (cancel func()) {
	ctx, cancel := context.WithCancel(w.ctx)
	w.spawn(func() {
		defer cancel()
		result, err := work(ctx)
		w.Post(func() { done(result, err) })
	})
	return cancel
}

// Post runs a function on the update loop. It is safe from any goroutine and
// never blocks; a burst of posts is drawn once.
func (t *tasks) Post(run func()) {
	t.enqueue(run)
	t.wakeLoop()
}

// postLazily is Post for news of something off screen, which need not cost a
// frame of its own.
func (t *tasks) postLazily(run func()) {
	if first := t.enqueue(run); first {
		time.AfterFunc(lazyWait, t.wakeLoop)
	}
}

func (t *tasks) enqueue(run func()) (first bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.posted = append(t.posted, run)
	return len(t.posted) == 1
}

func (t *tasks) wakeLoop() {
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// After runs a function on the update loop after a while, unless it is stopped.
func (t *tasks) After(wait time.Duration, run func()) *time.Timer {
	return time.AfterFunc(wait, func() { t.Post(run) })
}

// Command hands Bubble Tea a command, such as tea.ExecProcess. The message that
// it returns goes to every feature.
func (t *tasks) Command(cmd tea.Cmd) { t.commands = append(t.commands, cmd) }

// spawn moves a panic to the update loop, where Bubble Tea restores the terminal.
func (t *tasks) spawn(work func()) {
	t.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				report := fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
				t.Post(func() { panic(report) })
			}
		}()
		work()
	})
}

// inOrder runs work after all that was queued before it, even if the screen closes.
func (t *tasks) inOrder(work func(context.Context)) {
	done := make(chan struct{})
	t.mu.Lock()
	previous := t.lastWrite
	t.lastWrite = done
	t.mu.Unlock()
	go func() {
		<-previous
		t.spawn(func() {
			defer close(done)
			work(context.WithoutCancel(t.ctx))
		})
	}()
}

// Wait blocks until something is posted, and reports false if the screen closes first.
func (t *tasks) Wait() bool {
	select {
	case <-t.wake:
		return true
	case <-t.ctx.Done():
		return false
	}
}

// RunPosted runs what has been posted so far.
func (t *tasks) RunPosted() {
	t.mu.Lock()
	posted := t.posted
	t.posted = nil
	t.mu.Unlock()
	for _, run := range posted {
		run()
	}
}

// Commands returns the commands handed in since it was last called.
func (t *tasks) Commands() tea.Cmd {
	commands := t.commands
	t.commands = nil
	return tea.Batch(commands...)
}

// record keeps the error of a write that ended with no screen to show it on.
func (t *tasks) record(err error) error {
	if t.ctx.Err() != nil {
		t.unseen = errors.Join(t.unseen, err)
	}
	return err
}

// Cancel stops all work but the writes.
func (t *tasks) Cancel() { t.cancel() }

// Shutdown stops all work, and returns once every write has ended, with the
// errors of those that failed too late to be shown.
func (t *tasks) Shutdown() error {
	t.cancel()
	t.mu.Lock()
	lastWrite := t.lastWrite
	t.mu.Unlock()
	<-lastWrite

	stopped := make(chan struct{})
	go func() {
		t.running.Wait()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(grace):
	}
	return t.unseen
}
