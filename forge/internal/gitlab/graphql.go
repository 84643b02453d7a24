package gitlab

import (
	"bytes"
	"context"
	"embed"
	"fmt"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

type variables = map[string]any

// documents holds what REST cannot tell, or only at a request for each item.
//
//go:embed graphql
var documents embed.FS

// document adds the one fragment to those that spread it.
func document(name string) string {
	text, _ := documents.ReadFile("graphql/" + name + ".graphql") // GitLab refuses an empty one
	if bytes.Contains(text, []byte("...listings")) {
		return string(text) + document("listings")
	}
	return string(text)
}

type graphQLUser struct {
	Username string
	Bot      bool
}

type connection[T any] struct {
	Nodes    []T
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
}

// graphQL runs a document by run, which is the API's Read or Write. GitLab reports
// its errors with a status of 200, and leaves the data that it could give.
func (c *client) graphQL(ctx context.Context, run func(context.Context, func(context.Context) error) error, name string, vars variables, data any) error {
	var reply struct {
		Data   any
		Errors []struct{ Message string }
	}
	err := run(ctx, func(ctx context.Context) error {
		reply.Data = data
		_, err := c.sdk.GraphQL.Do(sdk.GraphQLQuery{Query: document(name), Variables: vars}, &reply, sdk.WithContext(ctx))
		return err
	})
	if err == nil && len(reply.Errors) > 0 {
		return fmt.Errorf("%w: %s", host.ErrRefused, safetext.Line(reply.Errors[0].Message))
	}
	return err
}

// mutate names the merge request by its project's present path, and returns the
// reason in a refusal.
func (c *client) mutate(ctx context.Context, id address, name string, vars variables) error {
	project, err := c.project(ctx, id.project)
	if err != nil {
		return err
	}
	vars["project"] = project.PathWithNamespace
	vars["iid"] = fmt.Sprint(id.iid)
	var data struct{ Result struct{ Errors []string } }
	if err := c.graphQL(ctx, c.api.Write, name, vars, &data); err != nil {
		return err
	}
	if len(data.Result.Errors) > 0 {
		return fmt.Errorf("%w: %s", host.ErrRefused, safetext.Line(data.Result.Errors[0]))
	}
	return nil
}
