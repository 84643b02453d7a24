// Package gitlab is GitLab as a host, through its official client.
//
// GitLab's API has no review. Its drafts are shown here as one pending review, and
// the rest is pieced together from notes, approvals and the reviewers' states.
package gitlab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"sync"
	"sync/atomic"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	pageSize = 100
	// maxPages bounds every list.
	maxPages = 500
	// parallelReads is few, since gitlab.com allows 2,000 requests a minute.
	parallelReads = 4
)

var errTooLong = fmt.Errorf("a list on GitLab has more than %d pages, which is more than can be reviewed", maxPages)

// An option ties a call of the official client to its context.
type option = sdk.RequestOptionFunc

type client struct {
	host.RawFiles
	site host.Site
	api  *rest.API
	sdk  *sdk.Client
	// asJob says that the token is a pipeline's own, which sees little and writes nothing.
	asJob bool

	viewer atomic.Pointer[sdk.User]
	// versions holds the sdk.MergeRequestDiffRefs of each head that was read, by versionKey.
	versions sync.Map
	// lines holds those of the files that threads are on, by fileKey.
	lines sync.Map
}

// Open finds a token for the site.
func Open(site host.Site) (host.Host, error) {
	found, err := findCredential(site)
	if err != nil {
		return nil, err
	}
	// Unlike Private-Token, this header takes glab's OAuth tokens too.
	header := http.Header{"Authorization": {"Bearer " + found.token}}
	if found.ofJob {
		header = http.Header{"Job-Token": {found.token}}
	}
	c := &client{site: site, asJob: found.ofJob, api: rest.New(site, rest.Options{Root: "/api/v4", Header: header, SignIn: found.signIn})}
	c.RawFiles = host.RawFiles{Read: c.readFile}
	c.sdk, err = sdk.NewAuthSourceClient(sdk.Unauthenticated{},
		sdk.WithBaseURL(site.URL()), sdk.WithHTTPClient(c.api.HTTPClient()), sdk.WithoutRetries(), sdk.WithCustomLimiter(noLimiter{}))
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", site.Host, err)
	}
	return c, nil
}

// noLimiter leaves waiting to package rest, which goes by Retry-After.
type noLimiter struct{}

func (noLimiter) Wait(context.Context) error { return nil }

func (c *client) Viewer(ctx context.Context) (string, error) {
	user, err := c.user(ctx)
	if err != nil {
		return "", err
	}
	return user.Username, nil
}

// user is nobody for a job's token, which may not ask.
func (c *client) user(ctx context.Context) (*sdk.User, error) {
	if c.asJob {
		return &sdk.User{ID: -1}, nil
	}
	if known := c.viewer.Load(); known != nil {
		return known, nil
	}
	user, err := get(ctx, c, func(o option) (*sdk.User, *sdk.Response, error) { return c.sdk.Users.CurrentUser(o) })
	if err == nil {
		c.viewer.Store(user)
	}
	return user, err
}

// repository reads a project's full path.
func (c *client) repository(fullPath string) model.Repository {
	return c.site.Repository(path.Dir(fullPath), path.Base(fullPath))
}

// project takes an id or a full path.
func (c *client) project(ctx context.Context, id any) (*sdk.Project, error) {
	return get(ctx, c, func(o option) (*sdk.Project, *sdk.Response, error) { return c.sdk.Projects.GetProject(id, nil, o) })
}

// get never gives nil without an error.
func get[T any](ctx context.Context, c *client, call func(option) (*T, *sdk.Response, error)) (reply *T, err error) {
	err = c.api.Read(ctx, func(ctx context.Context) (err error) {
		reply, _, err = call(sdk.WithContext(ctx))
		return err
	})
	return cmp.Or(reply, new(T)), err
}

// write sends once, and like get never gives nil.
func write[T any](ctx context.Context, c *client, call func(option) (*T, *sdk.Response, error)) (reply *T, err error) {
	err = c.api.Write(ctx, func(ctx context.Context) (err error) {
		reply, _, err = call(sdk.WithContext(ctx))
		return err
	})
	return cmp.Or(reply, new(T)), err
}

// do is write for a call that has no reply.
func (c *client) do(ctx context.Context, call func(option) (*sdk.Response, error)) error {
	return c.api.Write(ctx, func(ctx context.Context) error {
		_, err := call(sdk.WithContext(ctx))
		return err
	})
}

// list follows X-Next-Page to the end. Beside errTooLong it gives what it has.
func list[T any](ctx context.Context, c *client, call func(sdk.ListOptions, option) ([]*T, *sdk.Response, error)) ([]*T, error) {
	var all []*T
	page := sdk.ListOptions{PerPage: pageSize}
	for range maxPages {
		var items []*T
		var response *sdk.Response
		err := c.api.Read(ctx, func(ctx context.Context) (err error) {
			items, response, err = call(page, sdk.WithContext(ctx))
			return err
		})
		if err != nil {
			return nil, err
		}
		all = append(all, slices.DeleteFunc(items, func(item *T) bool { return item == nil })...)
		if response.NextPage == 0 {
			return all, nil
		}
		page.Page = response.NextPage
	}
	return all, errTooLong
}

// unlessHidden forgives a refusal of what a review can do without.
func unlessHidden(err error) error {
	if errors.Is(err, host.ErrForbidden) || errors.Is(err, host.ErrNotFound) || errors.Is(err, host.ErrRefused) {
		return nil
	}
	return err
}

// refusedBy401 tells a refusal from a bad token. GitLab answers both with a 401
// when it is asked to approve or to merge.
func (c *client) refusedBy401(ctx context.Context, id address, err error, why string) error {
	if rest.Status(err) != http.StatusUnauthorized {
		return err
	}
	if _, err := c.mergeRequest(ctx, id.project, id.iid); err != nil {
		return err
	}
	return fmt.Errorf("%w: %s", host.ErrForbidden, why)
}

// valueOf reads a field that may be null.
func valueOf[T any](pointer *T) T { return *cmp.Or(pointer, new(T)) }
