// Package hosts knows which code host a clone or an address belongs to, keeps a
// client for each, and finds the source of a hosted change. It may fetch commits
// into the clone. It writes to no host and never touches the store.
package hosts

import (
	"errors"
	"sync"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/git"
)

// Hosts reaches the code hosts from one working directory. It is safe for
// concurrent use.
type Hosts struct {
	// RefuseWrites is as in forge.Options. Set it before asking for a client.
	RefuseWrites error

	clone   func() (*git.Repo, error)
	timeout time.Duration
	clients sync.Map // of *forge.Client, by host
}

// New asks for the clone only when it needs it. The timeout is for one request.
func New(clone func() (*git.Repo, error), timeout time.Duration) *Hosts {
	return &Hosts{clone: clone, timeout: timeout}
}

// Client returns the client for a host. Finding a token can take a process, so
// clients are kept.
func (h *Hosts) Client(host string) (*forge.Client, error) {
	if known, ok := h.clients.Load(host); ok {
		return known.(*forge.Client), nil
	}
	client, err := forge.Open(host, forge.Options{Timeout: h.timeout, RefuseWrites: h.RefuseWrites})
	if err == nil {
		h.clients.Store(host, client)
	}
	return client, err
}

// Unreachable reports whether GitHub gave no answer that a later try might not.
func Unreachable(err error) bool {
	_, limited := errors.AsType[*forge.RateLimitError](err)
	return limited || errors.Is(err, forge.ErrOffline)
}

// SetClient makes a host's client one that the caller has opened.
func (h *Hosts) SetClient(host string, client *forge.Client) { h.clients.Store(host, client) }
