package git

import (
	"context"
	"sync/atomic"
)

// A prefetchedRepo is a repository that is being opened before anyone has asked.
type prefetchedRepo struct {
	dir  string
	repo func() (*Repo, error)
}

// A prefetchedComparison is one that was begun with its repository.
type prefetchedComparison struct {
	spec   string
	result func() (*Comparison, error)
}

var prefetched atomic.Pointer[prefetchedRepo]

// Prefetch begins, in the background, to open the repository that holds dir
// and to list a range in it or, for an empty spec, its working tree. The first
// Open and the first such comparison take that work over; later ones start afresh.
func Prefetch(dir, spec string) {
	ctx := context.Background()
	prefetched.Store(&prefetchedRepo{dir, background(func() (*Repo, error) {
		r, err := discover(ctx, dir)
		if err == nil {
			r.prefetched.Store(&prefetchedComparison{spec, background(func() (*Comparison, error) { return r.compareSpec(ctx, spec) })})
		}
		return r, err
	})})
}

// compareOnce is compareSpec, unless that was begun already.
func (r *Repo) compareOnce(ctx context.Context, spec string) (*Comparison, error) {
	if early := r.prefetched.Load(); early != nil && early.spec == spec && r.prefetched.CompareAndSwap(early, nil) {
		return early.result()
	}
	return r.compareSpec(ctx, spec)
}

func (r *Repo) compareSpec(ctx context.Context, spec string) (*Comparison, error) {
	if spec == "" {
		return r.worktree(ctx, "")
	}
	return r.rangeOf(ctx, spec)
}
