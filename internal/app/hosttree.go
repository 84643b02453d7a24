package app

import (
	"context"
	"sync/atomic"

	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/source"
)

// An unprovenTree is that of a host which has not answered yet. Once the host
// proves to be out of reach, nothing waits for it again.
type unprovenTree struct {
	source.Tree
	unreachable atomic.Pointer[error]
}

func (t *unprovenTree) Paths(ctx context.Context) ([]string, error) {
	return askHost(t, func() ([]string, error) { return t.Tree.Paths(ctx) })
}

func (t *unprovenTree) Read(ctx context.Context, path string) ([]byte, error) {
	return askHost(t, func() ([]byte, error) { return t.Tree.Read(ctx, path) })
}

func askHost[T any](t *unprovenTree, ask func() (T, error)) (answer T, err error) {
	if failure := t.unreachable.Load(); failure != nil {
		return answer, *failure
	}
	answer, err = ask()
	if hosts.Unreachable(err) {
		t.unreachable.Store(new(err))
	}
	return answer, err
}
