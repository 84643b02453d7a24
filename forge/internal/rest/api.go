// Package rest carries a host's requests, and keeps the rules that all share.
//
// A token goes only to its own site, by that site's scheme. No redirect is followed.
// A write is sent once. A sign-in page is never taken for an answer, and a request
// to slow down is honoured even when it comes with success. Every fault comes back
// as one of package host's errors.
package rest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

// Options say how a host's API is reached.
type Options struct {
	// Root is the API's path below the site, such as /api/v4.
	Root string
	// Header goes with every request, and holds the token.
	Header http.Header
	// SignIn is the next step for a token that the host's own command gave, such
	// as "run: glab auth login".
	SignIn string
}

// An API is one site's. It is safe for concurrent use.
type API struct {
	site    host.Site
	options Options
	base    *url.URL
	network http.RoundTripper
	// quietUntil is when the host wants the next request, in Unix nanoseconds.
	quietUntil atomic.Int64
}

// New makes no request.
func New(site host.Site, options Options) *API {
	if site.TokenEnv != "" {
		options.SignIn = "set " + site.TokenEnv + " to a valid token"
	}
	authority, prefix, _ := strings.Cut(site.Host, "/")
	base := &url.URL{Scheme: "https", Host: authority, Path: strings.TrimSuffix("/"+prefix, "/")}
	if site.PlainHTTP {
		base.Scheme = "http"
	}
	network := Network(PingAfter)
	if site.Socket != "" {
		network = OverSocket(site.Socket)
	}
	return &API{site: site, options: options, base: base, network: network}
}

// HTTPClient is for a host's official client, each of whose calls must be made
// within Read or Write, with the context that those give.
func (a *API) HTTPClient() *http.Client { return &http.Client{Transport: transport{a}} }

// Read runs one request, and again after a passing fault.
func (a *API) Read(ctx context.Context, request func(context.Context) error) error {
	return Retry(ctx, func() error { return a.attempt(ctx, false, request) })
}

// Write runs one request, once.
func (a *API) Write(ctx context.Context, request func(context.Context) error) error {
	return a.attempt(ctx, true, request)
}

// Get reads JSON from an escaped path below the root, and gives the reply's header.
func (a *API) Get(ctx context.Context, path string, reply any) (header http.Header, err error) {
	err = a.Read(ctx, func(ctx context.Context) error {
		return a.do(ctx, http.MethodGet, path, "application/json", nil, func(response *http.Response) error {
			header = response.Header
			return json.NewDecoder(response.Body).Decode(reply)
		})
	})
	return header, err
}

// GetRaw reads bytes. Since it may try again, consume must start afresh each time.
func (a *API) GetRaw(ctx context.Context, path string, consume func(io.Reader) error) error {
	return a.Read(ctx, func(ctx context.Context) error {
		return a.do(ctx, http.MethodGet, path, "application/octet-stream, */*", nil, func(response *http.Response) error {
			return consume(response.Body)
		})
	})
}

// Send writes JSON, once. The body and the reply may be nil.
func (a *API) Send(ctx context.Context, method, path string, body, reply any) error {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return err
		}
	}
	return a.Write(ctx, func(ctx context.Context) error {
		return a.do(ctx, method, path, "application/json", &encoded, func(response *http.Response) error {
			if reply == nil {
				return nil
			}
			return json.NewDecoder(response.Body).Decode(reply)
		})
	})
}

func (a *API) do(ctx context.Context, method, path, accept string, body io.Reader, consume func(*http.Response) error) error {
	request, err := http.NewRequestWithContext(ctx, method, a.base.String()+a.options.Root+"/"+strings.TrimPrefix(path, "/"), body)
	if err != nil {
		return err
	}
	request.Header.Set("Accept", accept)
	if request.ContentLength > 0 {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := a.HTTPClient().Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	return consume(response)
}

// attempt goes by what the transport saw, whatever a client made of it.
func (a *API) attempt(ctx context.Context, writing bool, request func(context.Context) error) error {
	if err := a.awaitTurn(ctx); err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, a.site.Timeout)
	defer cancel()
	seen := &exchange{writing: writing}
	err := request(context.WithValue(limited, exchangeKey{}, seen))
	switch {
	case seen.refusal != nil:
		return seen.refusal
	case err == nil:
		return nil
	case ctx.Err() != nil && !writing:
		return ctx.Err()
	case !seen.sent:
		return fmt.Errorf("%w: %w", host.ErrRefused, err)
	}
	return Unanswered(cmp.Or(seen.fault, err), a.site.Host, a.site.Timeout, writing)
}

// awaitTurn sits out a pause that came with an earlier success, unless it is long.
func (a *API) awaitTurn(ctx context.Context) error {
	wait := time.Until(time.Unix(0, a.quietUntil.Load()))
	if wait > a.site.Timeout {
		return &host.RateLimitError{Wait: wait, Kind: a.site.Kind}
	}
	if wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
