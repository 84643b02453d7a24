// Package github is GitHub and GitHub Enterprise Server, through go-gh.
package github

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

	"github.com/cli/go-gh/v2/pkg/api"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
)

// A Client speaks to one GitHub host. It is safe for concurrent use.
type Client struct {
	host    string
	timeout time.Duration
	graphQL *api.GraphQLClient
	rest    *api.RESTClient

	// lacking names the optional fields and types that the server is too old for.
	lacking *nameSet
}

// Open takes the token that gh holds, unless the site has one.
func Open(site host.Site) (host.Host, error) {
	if site.Token == "" {
		site.Token = findToken(site)
	}
	if site.Token == "" {
		return nil, notSignedIn(site.Host)
	}
	options := api.ClientOptions{Host: site.Host, AuthToken: site.Token, Transport: newTransport(site.Socket)}
	graphQL, err := api.NewGraphQLClient(options)
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", site.Host, err)
	}
	plain, err := api.NewRESTClient(options)
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", site.Host, err)
	}
	return &Client{host: site.Host, timeout: site.Timeout, graphQL: graphQL, rest: plain, lacking: &nameSet{}}, nil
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
	return rest.Retry(ctx, func() error { return c.attempt(ctx, reading, send) })
}

// attempt makes one request under the deadline, and names what went wrong.
func (c *Client) attempt(ctx context.Context, kind requestKind, send func(context.Context) error) error {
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
