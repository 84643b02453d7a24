package gitlab

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// An object is a request's body, or a document's variables.
type object = map[string]any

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
func (c *client) graphQL(ctx context.Context, run func(context.Context, func(context.Context) error) error, name string, vars object, data any) error {
	body, err := json.Marshal(object{"query": document(name), "variables": vars})
	if err != nil {
		return err
	}
	var reply struct {
		Data   any
		Errors []struct{ Message string }
	}
	err = run(ctx, func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.site.URL()+"/api/graphql", bytes.NewReader(body))
		if err != nil {
			return err
		}
		request.Header.Set("Content-Type", "application/json")
		response, err := c.api.HTTPClient().Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		reply.Data = data
		return json.NewDecoder(response.Body).Decode(&reply)
	})
	if err == nil && len(reply.Errors) > 0 {
		return fmt.Errorf("%w: %s", host.ErrRefused, safetext.Line(reply.Errors[0].Message))
	}
	return err
}

// mutate names the merge request by its project's present path, and returns the
// reason in a refusal.
func (c *client) mutate(ctx context.Context, id address, name string, vars object) error {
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
