// Package forge is what a code host must do for a review, with GitHub behind it.
//
// Text and code arrive byte for byte, control characters included, so callers
// must make them safe before they show them. Lists are read to their last page.
// A write is sent once and never retried: when it ends in ErrOutcomeUnknown it
// may have landed, and the caller must read back before it sends again.
package forge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/cli/go-gh/v2/pkg/api"
	"github.com/cli/go-gh/v2/pkg/auth"

	"github.com/gh-grippy/gh-grippy/internal/diff"
)

const (
	defaultTimeout = 30 * time.Second
	readTries      = 3
	firstReadWait  = 20 * time.Millisecond
)

// Options adjust a Client. The zero value uses gh's own settings.
type Options struct {
	// Token replaces the one that gh holds for the host.
	Token string
	// Socket replaces gh's http_unix_socket.
	Socket string
	// Timeout bounds each request. Zero means 30 seconds.
	Timeout time.Duration
	// RefuseWrites, if set, is what every write gives in place of being sent.
	RefuseWrites error
}

// A Client speaks to one GitHub host. It is safe for concurrent use.
type Client struct {
	host    string
	timeout time.Duration
	graphQL *api.GraphQLClient
	rest    *api.RESTClient

	largestChange diff.Size
	refuseWrites  error
	// lacking names the optional fields and types that the server is too old for.
	lacking *nameSet
}

// Open makes a client for a host without contacting it. It fails with
// ErrNotSignedIn when gh has no token for that host.
func Open(host string, opts Options) (*Client, error) {
	if opts.Token == "" {
		opts.Token, _ = auth.TokenForHost(host)
	}
	if opts.Token == "" {
		return nil, notSignedIn(host)
	}
	options := api.ClientOptions{Host: host, AuthToken: opts.Token, Transport: newTransport(opts.Socket)}
	graphQL, err := api.NewGraphQLClient(options)
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", host, err)
	}
	rest, err := api.NewRESTClient(options)
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", host, err)
	}
	return &Client{
		host: host, timeout: cmp.Or(opts.Timeout, defaultTimeout), graphQL: graphQL, rest: rest,
		largestChange: diff.MaxSize(), refuseWrites: opts.RefuseWrites, lacking: &nameSet{},
	}, nil
}

// Viewer returns the login of the user whose token this is.
func (c *Client) Viewer(ctx context.Context) (string, error) {
	var reply struct{ Viewer actor }
	err := c.query(ctx, document("viewer"), nil, &reply)
	return reply.Viewer.Login, err
}

// variables are the arguments of a GraphQL document.
type variables = map[string]any

// query runs a GraphQL query. Beside a *PartialError, reply holds what did come.
// GitHub gives up on a query after ten seconds, so each failure lowers the page
// size in vars, if it has one.
func (c *Client) query(ctx context.Context, text string, vars variables, reply any) error {
	_, err := c.queryWithHeader(ctx, text, vars, reply)
	return err
}

// queryWithHeader is query, and gives the headers of the last reply.
func (c *Client) queryWithHeader(ctx context.Context, text string, vars variables, reply any) (http.Header, error) {
	var header http.Header
	retrying := false
	err := c.read(ctx, func(ctx context.Context) error {
		if size, paged := vars["size"].(int); paged && retrying {
			vars["size"] = max(size/4, minPageSize)
		}
		retrying = true
		reflect.ValueOf(reply).Elem().SetZero() // a null would leave the last try's value
		err := c.graphQL.DoWithContext(ctx, text, vars, reply)
		header = exchangeOf(ctx).header
		return err
	})
	return header, err
}

// mutate sends a GraphQL mutation, once. Beside a *PartialError, reply holds
// the results of the aliases that worked.
func (c *Client) mutate(ctx context.Context, text string, vars variables, reply any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return c.attempt(ctx, writing, func(ctx context.Context) error {
		return c.graphQL.DoWithContext(ctx, text, vars, reply)
	})
}

// sendJSON makes a REST write, once. The reply may be nil.
func (c *Client) sendJSON(ctx context.Context, method, path string, body, reply any) error {
	encoded, err := json.Marshal(body)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	return c.attempt(ctx, writing, func(ctx context.Context) error {
		response, err := c.rest.RequestWithContext(ctx, method, path, bytes.NewReader(encoded))
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if reply == nil {
			return nil
		}
		return json.NewDecoder(response.Body).Decode(reply)
	})
}

// get reads a REST resource in a media type. Since a read may be tried again,
// consume must start afresh each time it is called.
func (c *Client) get(ctx context.Context, path, mediaType string, consume func(io.Reader) error) error {
	return c.read(ctx, func(ctx context.Context) error {
		exchangeOf(ctx).accept = mediaType
		response, err := c.rest.RequestWithContext(ctx, http.MethodGet, path, nil)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		return consume(response.Body)
	})
}

func (c *Client) getJSON(ctx context.Context, path string, reply any) error {
	return c.get(ctx, path, "application/vnd.github+json", func(body io.Reader) error {
		return json.NewDecoder(body).Decode(reply)
	})
}

// read tries again after a fault that is quick to show and likely to pass.
func (c *Client) read(ctx context.Context, send func(context.Context) error) error {
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval = firstReadWait
	waits.Multiplier = 4
	var last error
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		last = c.attempt(ctx, reading, send)
		if isTransient(last) {
			return struct{}{}, last
		}
		return struct{}{}, nil
	}, backoff.WithBackOff(waits), backoff.WithMaxTries(readTries))
	return cmp.Or(err, last)
}

// attempt makes one request under the deadline, and names what went wrong.
func (c *Client) attempt(ctx context.Context, kind requestKind, send func(context.Context) error) error {
	if kind == writing && c.refuseWrites != nil {
		return c.refuseWrites
	}
	limited, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	var seen exchange
	err := send(withExchange(limited, &seen))
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil && kind == reading:
		return ctx.Err()
	}
	return c.withSignOnLink(c.explain(err, kind, seen.header), seen.header)
}
