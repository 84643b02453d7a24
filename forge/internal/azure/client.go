// Package azure is Azure DevOps, through Microsoft's Go client.
//
// That client never retries. It asks each organisation once where its resources
// are, and which version of the API it has.
package azure

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"

	"github.com/google/uuid"
	"github.com/microsoft/azure-devops-go-api/azuredevops/v7"
	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/git"
	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/location"
	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/policy"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	pageSize = 2000
	// maxPages ends a list that a faulty server would go on with for ever.
	maxPages = 100
	// readsAtOnce keeps well within the service's limit on use.
	readsAtOnce = 4

	// anonymousID is whom a public project takes a bad token for.
	anonymousID = "aaaaaaaa-aaaa-aaaa-aaaa-aaaaaaaaaaaa"
)

var errTooLong = fmt.Errorf("the list does not end after %d pages", maxPages)

type client struct {
	host.RawFiles
	site host.Site

	mu         sync.Mutex
	credential credential
	api        *rest.API
	viewers    map[string]viewer // by organisation

	iterations sync.Map // as last read, by pull request
	changes    sync.Map // by pull request and iteration
}

// A viewer is the token's user, whose id differs from one organisation to another.
type viewer struct {
	id    uuid.UUID
	login string
}

// Open makes no request.
func Open(site host.Site) (host.Host, error) {
	found, err := signIn(site)
	if err != nil {
		return nil, err
	}
	c := &client{site: site, viewers: map[string]viewer{}}
	c.RawFiles = host.RawFiles{Read: c.readFile}
	c.use(found)
	if project, ok := defaultProject(site); ok {
		site.Projects.Add(project)
	}
	return c, nil
}

func (c *client) use(found credential) {
	c.credential = found
	c.api = rest.New(c.site, rest.Options{Header: http.Header{"Authorization": {found.header()}}, SignIn: found.remedy})
}

// An organisation is the API of one, or of a server's collection, for one operation.
type organisation struct {
	name   string
	viewer viewer
	api    *rest.API
	git    git.ClientImpl
	policy policy.ClientImpl
}

// connect must come before any write, which may make only one request.
func (c *client) connect(ctx context.Context, name string) (*organisation, error) {
	c.mu.Lock()
	if c.credential.expiring() {
		if renewed, err := signIn(c.site); err == nil {
			c.use(renewed)
		}
	}
	o := &organisation{name: name, viewer: c.viewers[name], api: c.api}
	c.mu.Unlock()

	address := c.site.URL() + (&url.URL{Path: path.Join("/", name)}).EscapedPath()
	sdk := azuredevops.NewClientWithOptions(azuredevops.NewAnonymousConnection(address), address, azuredevops.WithHTTPClient(o.api.HTTPClient()))
	o.git.Client = *sdk
	o.policy.Client = *sdk
	if o.viewer.id != uuid.Nil {
		return o, nil
	}
	return o, c.identify(ctx, o)
}

func (c *client) identify(ctx context.Context, o *organisation) error {
	connection, err := read(ctx, o, (&location.ClientImpl{Client: o.git.Client}).GetConnectionData, location.GetConnectionDataArgs{})
	if err != nil {
		return err
	}
	user := value(connection.AuthenticatedUser)
	o.viewer = viewer{value(user.Id), cmp.Or(property(user.Properties, "Account"), value(user.ProviderDisplayName))}

	c.mu.Lock()
	defer c.mu.Unlock()
	if o.viewer.id == uuid.Nil || o.viewer.id.String() == anonymousID {
		return fmt.Errorf("%w to %s; %s", host.ErrNotSignedIn, c.site.Host, c.credential.remedy)
	}
	c.viewers[o.name] = o.viewer
	return nil
}

// connectTo also gives the project of an Owner.
func (c *client) connectTo(ctx context.Context, owner string) (o *organisation, project *string, err error) {
	name, last := path.Split(owner)
	o, err = c.connect(ctx, strings.TrimSuffix(name, "/"))
	return o, &last, err
}

// Viewer needs a project, to know which organisation to ask.
func (c *client) Viewer(ctx context.Context) (string, error) {
	owner := cmp.Or(c.site.Projects.All()...)
	if owner == "" {
		return "", errNoProject
	}
	o, _, err := c.connectTo(ctx, owner)
	if err == nil { // callers use this to see whether the host answers
		err = c.identify(ctx, o)
	}
	return o.viewer.login, err
}

// CanWrite would need the identity service, which is on another host.
func (*client) CanWrite(context.Context, model.Repository, string) (bool, error) {
	return false, errors.New("it cannot be checked on Azure DevOps who has write access")
}

func read[Args, Reply any](ctx context.Context, o *organisation, call func(context.Context, Args) (*Reply, error), args Args) (Reply, error) {
	return within(ctx, o.api.Read, call, args)
}

func write[Args, Reply any](ctx context.Context, o *organisation, call func(context.Context, Args) (*Reply, error), args Args) (Reply, error) {
	return within(ctx, o.api.Write, call, args)
}

func within[Args, Reply any](
	ctx context.Context, run func(context.Context, func(context.Context) error) error,
	call func(context.Context, Args) (*Reply, error), args Args,
) (Reply, error) {
	var reply *Reply
	err := run(ctx, func(ctx context.Context) (err error) {
		reply, err = call(ctx, args)
		return err
	})
	return value(reply), err
}

// A resource is a read that Microsoft's client has no fitting method for.
type resource struct {
	location, accept string
	route            map[string]string
	query            url.Values
}

func (o *organisation) get(ctx context.Context, r resource, consume func(*http.Response) error) error {
	return o.api.Read(ctx, func(ctx context.Context) error {
		response, err := o.git.Client.Send(ctx, http.MethodGet, uuid.MustParse(r.location), "7.1-preview.2",
			r.route, r.query, nil, "", cmp.Or(r.accept, azuredevops.MediaTypeApplicationJson), nil)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		return consume(response)
	})
}

// value is zero for a field that the server left out.
func value[T any](field *T) (v T) {
	if field != nil {
		v = *field
	}
	return v
}

// reshape reads a part of a reply that Microsoft's client leaves untyped. What
// does not fit stays zero.
func reshape[T any](loose any) (typed T) {
	encoded, _ := json.Marshal(loose)
	_ = json.Unmarshal(encoded, &typed)
	return typed
}

// property is written as a plain value, and read back with its type.
func property(properties any, name string) string {
	all, _ := properties.(map[string]any)
	typed, _ := all[name].(map[string]any)
	text, _ := typed["$value"].(string)
	return text
}
