// Package app holds the use cases that commands and keys share.
//
// An App opens Sessions. A Session is one view of a record at one head, and is
// safe for concurrent use. Whatever one of its methods changed is on disk when
// the method returns.
package app

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/store"
)

// ErrCancelled reports that the user chose not to go on.
var ErrCancelled = errors.New("cancelled")

// ErrNoRepository reports that the working directory is not in a git repository.
var ErrNoRepository = git.ErrNoRepository

// An App is the product as seen from one working directory. It opens the store
// and the repository when they are first needed.
type App struct {
	Settings config.Settings

	stdin   io.Reader
	dataDir string
	store   func() (*store.Store, error)
	repo    func() (*git.Repo, error)

	clients sync.Map // of *forge.Client, by host

	mu      sync.Mutex
	closers []func()
}

// Options say where an App works.
type Options struct {
	Settings config.Settings
	Dir      string    // the working directory
	DataDir  string    // the store's folder
	Stdin    io.Reader // read only for the patch "-"
}

// New returns an App that lives until ctx ends or it is closed.
func New(ctx context.Context, o Options) *App {
	a := &App{Settings: o.Settings, stdin: o.Stdin, dataDir: o.DataDir}
	a.store = openOnce(a, func() (*store.Store, error) { return store.Open(ctx, o.DataDir) })
	a.repo = openOnce(a, func() (*git.Repo, error) { return git.Open(ctx, o.Dir) })
	return a
}

func openOnce[T interface{ Close() }](a *App, open func() (T, error)) func() (T, error) {
	return sync.OnceValues(func() (T, error) {
		resource, err := open()
		if err == nil {
			a.mu.Lock()
			defer a.mu.Unlock()
			a.closers = append(a.closers, resource.Close)
		}
		return resource, err
	})
}

// Close releases the store and the repository.
func (a *App) Close() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, release := range a.closers {
		release()
	}
	a.closers = nil
}
