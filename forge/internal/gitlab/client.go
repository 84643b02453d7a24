// Package gitlab is GitLab as a host. It does without the official client, which
// alone would add more to the binary than all the hosts together may.
//
// GitLab's API has no review. Its drafts are shown here as one pending review, and
// the rest is pieced together from notes, approvals and the reviewers' states.
package gitlab

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	restRoot = "/api/v4"
	pageSize = 100
	// maxPages bounds every list.
	maxPages = 500
	// parallelReads is few, since gitlab.com allows 2,000 requests a minute.
	parallelReads = 4
)

var errTooLong = fmt.Errorf("a list on GitLab has more than %d pages, which is more than can be reviewed", maxPages)

type client struct {
	host.RawFiles
	site host.Site
	api  *rest.API
	// asJob says that the token is a pipeline's own, which sees little and writes nothing.
	asJob bool

	viewer atomic.Pointer[user]
	// versions holds the diffRefs of each head that was read, by versionKey.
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
	c := &client{site: site, asJob: found.ofJob, api: rest.New(site, rest.Options{Root: restRoot, Header: header, SignIn: found.signIn})}
	c.RawFiles = host.RawFiles{Read: c.readFile}
	return c, nil
}

func (c *client) Viewer(ctx context.Context) (string, error) {
	viewer, err := c.user(ctx)
	return viewer.Username, err
}

// user is nobody for a job's token, which may not ask.
func (c *client) user(ctx context.Context) (user, error) {
	if c.asJob {
		return user{ID: -1}, nil
	}
	if known := c.viewer.Load(); known != nil {
		return *known, nil
	}
	viewer, err := get[user](ctx, c, "user")
	if err == nil {
		c.viewer.Store(&viewer)
	}
	return viewer, err
}

// repository reads a project's full path.
func (c *client) repository(fullPath string) model.Repository {
	return c.site.Repository(path.Dir(fullPath), path.Base(fullPath))
}

func (c *client) project(ctx context.Context, id int64) (project, error) {
	return get[project](ctx, c, projectRoute(id))
}

func get[T any](ctx context.Context, c *client, route string) (reply T, err error) {
	_, err = c.api.Get(ctx, route, &reply)
	return reply, err
}

// list follows X-Next-Page to the end. Beside errTooLong it gives what it has.
func list[T any](ctx context.Context, c *client, route string, filter url.Values) ([]T, error) {
	query := url.Values{"per_page": {strconv.Itoa(pageSize)}}
	maps.Copy(query, filter)
	var all []T
	for range maxPages {
		var items []T
		header, err := c.api.Get(ctx, route+"?"+query.Encode(), &items)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
		if header.Get("X-Next-Page") == "" {
			return all, nil
		}
		query.Set("page", header.Get("X-Next-Page"))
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
	if _, err := c.mergeRequest(ctx, id.route()); err != nil {
		return err
	}
	return fmt.Errorf("%w: %s", host.ErrForbidden, why)
}
