package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	stoppedEarly = "the review stopped before the model had read it"
	// maxFailures is how many calls in a row a server may fail before a run ends.
	maxFailures = 8
)

// Hooks let a caller follow and steer a run. Any may be zero. They are called
// from other goroutines, one at a time.
type Hooks struct {
	// First names the file to read next, if any of it is left.
	First func() string
	// Found takes findings as they are made. An error from it ends the run.
	Found    func([]model.Finding) error
	Progress func(Progress)
	// Deadline, if set, stops the calls to the model but not the use of what is
	// cached.
	Deadline time.Time
}

// Progress counts what has been tried of what needs reading.
type Progress struct {
	FilesDone, Files   int
	ChunksDone, Chunks int
	// Left is the likely time to go, or 0 while that is unknown.
	Left time.Duration
}

// Run reads the change. A chunk that fails shows in the coverage and is no
// error. The coverage is true even with an error, which means that the run
// ended early: by cancellation, by a hook, or for want of a working model.
func (e *Engine) Run(ctx context.Context, hooks Hooks) (model.Coverage, error) {
	r := &run{hooks: hooks}
	err := r.useCached(ctx, reader{Engine: e, cachedOnly: true})
	if err == nil && len(r.queue) > 0 {
		err = r.readQueue(ctx, reader{Engine: e})
	}
	return e.coverage(r.files), cmp.Or(ctx.Err(), err)
}

func (e *Engine) coverage(files []*filePlan) model.Coverage {
	coverage := model.Coverage{Files: len(files), Model: e.info.Model}
	for _, f := range files {
		switch {
		case f.skip != nil:
			coverage.Skipped = append(coverage.Skipped, *f.skip)
		case f.left > 0:
			coverage.Skipped = append(coverage.Skipped, model.Skip{Path: f.file.Path, Reason: stoppedEarly, Unread: true})
		default:
			coverage.Reviewed++
		}
	}
	return coverage
}

// A run is the state that the workers share.
type run struct {
	hooks Hooks
	files []*filePlan

	// packing guards the jobs that wait, and the packs that were made of others.
	packing sync.Mutex
	queue   []job
	packs   [][]job

	mu       sync.Mutex
	progress Progress
	failures int
	// The pace is measured from started, in tokens of code.
	started                  time.Time
	tokensDone, tokensQueued int
}

// useCached counts all that is already known before the first call, so that a
// run which is cut short loses none of it. It queues the rest.
func (r *run) useCached(ctx context.Context, cached reader) error {
	var known []job
	var found []model.Finding
	for _, f := range cached.subject.Snapshot.Change.Files {
		plan, chunks := cached.plan(ctx, f)
		r.files = append(r.files, plan)
		r.progress.Files += min(len(chunks), 1)
		r.progress.Chunks += len(chunks)
		for i, c := range chunks {
			j := job{plan: plan, index: i}
			if read := cached.review(ctx, pack{c})[0]; read.err == nil {
				known = append(known, j)
				found = append(found, read.found...)
			} else {
				r.queue = append(r.queue, j)
				r.tokensQueued += j.tokens()
			}
		}
	}
	r.queue = inFront(r.queue, func(j job) bool { return !isCheap(j.path()) })
	if err := r.deliver(found); err != nil {
		return err
	}
	for _, j := range known {
		r.count(j)
	}
	r.started = time.Now()
	r.report()
	return nil
}

func (r *run) readQueue(ctx context.Context, live reader) error {
	if !r.hooks.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, r.hooks.Deadline)
		defer cancel()
	}
	group, working := errgroup.WithContext(ctx)
	for range live.workers() {
		group.Go(func() error { return r.work(working, live) })
	}
	if err := group.Wait(); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return nil
}

func (r *run) work(ctx context.Context, reader reader) (err error) {
	// A panic here would end the program with the terminal still taken over.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the review failed on a fault of its own; please report it: %v\n%s", cause, debug.Stack())
		}
	}()
	for ctx.Err() == nil {
		jobs := r.next(ctx, reader.Engine)
		if len(jobs) == 0 {
			return nil
		}
		readings := []reading{{err: jobs[0].err}}
		if jobs[0].err == nil {
			readings = reader.review(ctx, packOf(jobs))
		}
		if err := r.finish(ctx, jobs, readings); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// next gives the chunks for one prompt, from the file that is wanted first if any
// of that is left.
func (r *run) next(ctx context.Context, e *Engine) []job {
	r.packing.Lock()
	defer r.packing.Unlock()
	first := r.first()
	isFirst := func(j job) bool { return j.path() == first }
	holdsFirst := func(jobs []job) bool { return slices.ContainsFunc(jobs, isFirst) }
	if len(r.packs) == 0 || (holdsFirst(r.queue) && !slices.ContainsFunc(r.packs, holdsFirst)) {
		var packs [][]job
		packs, r.queue = e.packSome(ctx, inFront(r.queue, isFirst))
		r.packs = append(packs, r.packs...)
	}
	if len(r.packs) == 0 {
		return nil
	}
	at := max(0, slices.IndexFunc(r.packs, holdsFirst))
	jobs := r.packs[at]
	r.packs = slices.Delete(r.packs, at, at+1)
	return jobs
}

func (r *run) first() string {
	if r.hooks.First == nil {
		return ""
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.hooks.First()
}

// inFront moves some jobs before the others, and keeps the order of each.
func inFront(jobs []job, leads func(job) bool) []job {
	var front, back []job
	for _, j := range jobs {
		if leads(j) {
			front = append(front, j)
		} else {
			back = append(back, j)
		}
	}
	return append(front, back...)
}

// finish hands over a pack's findings before it counts its chunks as read.
func (r *run) finish(ctx context.Context, jobs []job, readings []reading) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	var found []model.Finding
	var failure error
	for _, read := range readings {
		found = append(found, read.found...)
		if failure == nil || llm.IsSetup(read.err) {
			failure = read.err
		}
	}
	if err := r.deliver(found); err != nil {
		return err
	}
	stopped := failure != nil && (ctx.Err() != nil || errors.Is(failure, context.Canceled))
	for i, j := range jobs {
		err := readings[i].err
		if err != nil && stopped {
			continue
		}
		if err != nil && j.plan.skip == nil {
			j.plan.skip = &model.Skip{Path: j.path(), Reason: cleanText(err.Error(), longestBody), Unread: true}
		}
		r.count(j)
		r.tokensDone += j.tokens()
	}
	if stopped {
		return context.Canceled
	}
	r.progress.Left = time.Duration(float64(time.Since(r.started)) * float64(r.tokensQueued-r.tokensDone) / float64(r.tokensDone))
	r.report()

	if failure == nil || isRequestError(failure) {
		r.failures = 0
	} else {
		r.failures++
	}
	switch {
	case llm.IsSetup(failure):
		return &StoppedError{failure}
	case r.failures >= maxFailures:
		return &StoppedError{fmt.Errorf("%d calls in a row failed, the last with: %w", maxFailures, failure)}
	}
	return nil
}

// A StoppedError ends a run whose model can no longer be used.
type StoppedError struct{ Cause error }

func (e *StoppedError) Error() string { return e.Cause.Error() }
func (e *StoppedError) Unwrap() error { return e.Cause }

// isRequestError tells a fault that this request would meet again from one of
// the server's.
func isRequestError(err error) bool {
	causes := []error{errMalformed, llm.ErrPromptTooLong, llm.ErrAnswerCut, llm.ErrRefused}
	return slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) })
}

func (r *run) deliver(found []model.Finding) error {
	if len(found) == 0 || r.hooks.Found == nil {
		return nil
	}
	return r.hooks.Found(found)
}

func (r *run) count(j job) {
	r.progress.ChunksDone++
	j.plan.left--
	if j.plan.left == 0 {
		r.progress.FilesDone++
		j.plan.chunks = nil
	}
}

func (r *run) report() {
	if r.hooks.Progress != nil {
		r.hooks.Progress(r.progress)
	}
}
