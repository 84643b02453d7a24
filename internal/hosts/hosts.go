// Package hosts knows which code host a clone or an address belongs to, keeps a
// client for each, and finds the source of a hosted change. It may fetch commits
// into the clone. It writes to no host and never touches the store.
package hosts

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/model"
)

// Hosts reaches the code hosts from one working directory. It is safe for
// concurrent use.
type Hosts struct {
	// RefuseWrites is as in forge.Options. Set it before asking for a client.
	RefuseWrites error
	Sites        Sites

	clone   func() (*git.Repo, error)
	timeout time.Duration
	clients sync.Map // of *forge.Client, by host
}

// New asks for the clone only when it needs it.
func New(clone func() (*git.Repo, error), settings config.Settings) *Hosts {
	return &Hosts{clone: clone, timeout: settings.HostTimeout, Sites: SitesOf(settings.Hosts)}
}

// Client returns the client for a host. Finding a token can take a process, so
// clients are kept.
func (h *Hosts) Client(host string) (*forge.Client, error) {
	if known, ok := h.clients.Load(host); ok {
		return known.(*forge.Client), nil
	}
	site, isSite := h.Sites.Find(host)
	isForeign := !isSite && !forge.KnownHost(host)
	if isForeign && strings.ContainsAny(host, ":/") { // stored while the settings had it
		return nil, unknownHost(bareAddress(host), model.GitHub)
	}
	client, err := forge.Open(cmp.Or(site.Host, host), forge.Options{
		Timeout: h.timeout, RefuseWrites: h.RefuseWrites, Kind: site.Kind, PlainHTTP: site.PlainHTTP, TokenEnv: site.TokenEnv,
		TakenEnv: strings.Join(h.tokenVariables(), " "),
	})
	if isForeign && errors.Is(err, forge.ErrNotSignedIn) {
		return nil, fmt.Errorf("%w; or, if the host is not GitHub, %s", err, howToAdd(bareAddress(host), model.GitHub))
	}
	if err == nil {
		h.clients.Store(host, client)
	}
	return client, err
}

// tokenVariables are those that the settings give each to one host.
func (h *Hosts) tokenVariables() (names []string) {
	for _, site := range h.Sites {
		names = append(names, site.TokenEnv)
	}
	return names
}

// Forget makes the next Client look for a host's token again.
func (h *Hosts) Forget(host string) { h.clients.Delete(host) }

// Unreachable reports whether the host gave no answer that a later try might not.
func Unreachable(err error) bool {
	_, limited := errors.AsType[*forge.RateLimitError](err)
	return limited || errors.Is(err, forge.ErrOffline)
}

// SetClient makes a host's client one that the caller has opened.
func (h *Hosts) SetClient(host string, client *forge.Client) { h.clients.Store(host, client) }
