// Package app opens what the user wants to review.
//
// An App is the product as seen from one working directory. Its Open works out
// which record and which source a Request means, and returns a Session that
// joins the two. The work on a session is done by its parts and by the packages
// above this one. Package app itself writes no finding.
package app

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/gh-grippy/gh-grippy/internal/brief/voice"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/record"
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
	// Actor is on whose behalf it works. An agent's records refuse the user's
	// decisions, and its clients send nothing to a host.
	Actor record.Actor

	Hosts   *hosts.Hosts
	Stdin   io.Reader
	DataDir string

	store func() (*store.Store, error)
	repo  func() (*git.Repo, error)

	// chosenAgent replaces the provider and model of Settings, which never change.
	chosenAgent atomic.Pointer[string]

	mu      sync.Mutex
	closers []func()
}

// Options say where an App works.
type Options struct {
	Settings config.Settings
	Actor    record.Actor
	Dir      string    // the working directory
	DataDir  string    // the store's folder
	Stdin    io.Reader // read only for the patch "-"
}

// New returns an App that lives until ctx ends or it is closed.
func New(ctx context.Context, o Options) *App {
	a := &App{Settings: o.Settings, Actor: o.Actor, Stdin: o.Stdin, DataDir: o.DataDir}
	a.store = openOnce(a, func() (*store.Store, error) { return store.Open(ctx, o.DataDir) })
	a.repo = openOnce(a, func() (*git.Repo, error) { return git.Open(ctx, o.Dir) })
	a.Hosts = hosts.New(a.repo, o.Settings)
	a.Hosts.RefuseWrites = o.Actor.MustBeUser()
	return a
}

// Store opens the store, once.
func (a *App) Store() (*store.Store, error) { return a.store() }

// Repo opens the clone, once, or gives ErrNoRepository.
func (a *App) Repo() (*git.Repo, error) { return a.repo() }

// Voice is the programs that record and transcribe speech.
func (a *App) Voice() voice.Tools { return voice.Tools{Settings: a.Settings.Voice, DataDir: a.DataDir} }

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
