// Package gitea is Gitea and Forgejo, through Gitea's own client. What that lacks
// or misreads, such as the timeline, is asked for directly.
package gitea

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
)

const (
	// pageSize is the most that Gitea gives at once, unless it is set to give less.
	pageSize = 50
	maxPages = 500
	// parallelReads spares a server that is often a small machine.
	parallelReads = 4
)

// A Client speaks to one server. It is safe for concurrent use.
type Client struct {
	host.RawFiles
	site host.Site
	api  *rest.API

	user     remembered[*sdk.User]
	resolves remembered[bool]
	// names holds each repository that has been seen, by its id.
	names sync.Map
	// settled holds the conversations that an inbox need not read again, by pull request.
	settled sync.Map
}

// Open takes tea's token for the site, unless the site has one.
func Open(site host.Site) (host.Host, error) {
	signIn := fmt.Sprintf("run: tea login add --url %s (or name a variable with a token in the hosts setting's token_env)", site.URL())
	if site.Token == "" {
		site.Token = teaToken(site)
	}
	if site.Token == "" {
		return nil, fmt.Errorf("%w to %s; %s", host.ErrNotSignedIn, site.Host, signIn)
	}
	header := http.Header{"Authorization": {"token " + site.Token}}
	c := &Client{site: site, api: rest.New(site, rest.Options{Root: "/api/v1", Header: header, SignIn: signIn})}
	c.Read = c.readFile
	return c, nil
}

// A remembered value is fetched until that has once worked.
type remembered[T any] struct{ value atomic.Pointer[T] }

func (r *remembered[T]) get(fetch func() (T, error)) (T, error) {
	if known := r.value.Load(); known != nil {
		return *known, nil
	}
	value, err := fetch()
	if err == nil {
		r.value.Store(&value)
	}
	return value, err
}

// Viewer returns the login of the user whose token this is.
func (c *Client) Viewer(ctx context.Context) (string, error) {
	user, err := read(ctx, c, (*sdk.Client).GetMyUserInfo)
	return login(user), err
}

func (c *Client) me(ctx context.Context) (*sdk.User, error) {
	return c.user.get(func() (*sdk.User, error) { return read(ctx, c, (*sdk.Client).GetMyUserInfo) })
}

// within makes a client for one call, since the SDK keeps a context in each.
func (c *Client) within(ctx context.Context, call func(*sdk.Client) error) error {
	client, err := sdk.NewClient(c.site.URL(), sdk.SetHTTPClient(c.api.HTTPClient()), sdk.SetContext(ctx), sdk.SetGiteaVersion(""))
	if err != nil {
		return err
	}
	return call(client)
}

type call[T any] = func(*sdk.Client) (T, *sdk.Response, error)

func read[T any](ctx context.Context, c *Client, request call[T]) (reply T, err error) {
	err = c.api.Read(ctx, func(ctx context.Context) error {
		return c.within(ctx, func(client *sdk.Client) (err error) {
			reply, _, err = request(client)
			return err
		})
	})
	return reply, err
}

func write[T any](ctx context.Context, c *Client, request call[T]) (reply T, err error) {
	err = c.api.Write(ctx, func(ctx context.Context) error {
		return c.within(ctx, func(client *sdk.Client) (err error) {
			reply, _, err = request(client)
			return err
		})
	})
	return reply, err
}

// change is write for a call that returns nothing.
func (c *Client) change(ctx context.Context, request func(*sdk.Client) (*sdk.Response, error)) error {
	_, err := write(ctx, c, func(client *sdk.Client) (struct{}, *sdk.Response, error) {
		response, err := request(client)
		return struct{}{}, response, err
	})
	return err
}

// list reads every page of a path, which may have a query.
func list[T any](ctx context.Context, c *Client, path string) ([]T, error) {
	return listIn(ctx, c, path, func(page []T) []T { return page })
}

// listIn goes by the total, since what the user may not see is taken out after
// paging, and can leave a page in the middle empty.
func listIn[Page, T any](ctx context.Context, c *Client, path string, items func(Page) []T) (all []T, err error) {
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	longest := 1
	for number := 1; number <= maxPages; number++ {
		var page Page
		header, err := c.api.Get(ctx, fmt.Sprintf("%s%slimit=%d&page=%d", path, separator, pageSize, number), &page)
		if err != nil {
			return nil, err
		}
		found := items(page)
		all = append(all, found...)
		longest = max(longest, len(found))
		total, err := strconv.Atoi(header.Get("X-Total-Count"))
		isLast := number*longest >= total
		if uncounted := err != nil; uncounted {
			isLast = len(found) == 0
		}
		if isLast {
			return all, nil
		}
	}
	return nil, fmt.Errorf("a list on %s has more than %d pages, which is more than can be reviewed", c.site.Host, maxPages)
}

// poll asks again for a moment, since Gitea does much after it has answered.
func poll(ctx context.Context, tries int, done func() bool) {
	for try := 1; !done() && try < tries; try++ {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Duration(try) * 250 * time.Millisecond):
		}
	}
}
