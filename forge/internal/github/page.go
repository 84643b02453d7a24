package github

import (
	"context"
	"fmt"
)

const (
	// pageSize is the most that GitHub gives at once.
	pageSize    = 100
	minPageSize = 5
	// maxPages bounds every list.
	maxPages = 500
)

// A page is one part of a GraphQL connection.
type page[T any] struct {
	Nodes    []T
	PageInfo struct {
		HasNextPage bool
		EndCursor   *string
	}
}

// allPages returns the nodes of first and of every page after it. The named
// document takes the $id of the connection's owner, a $size and a cursor $after,
// and calls the connection "page". The token need not see the optional fields.
func allPages[T any](ctx context.Context, c *Client, first page[T], name, id string, optional ...string) ([]T, error) {
	nodes := first.Nodes
	last := first
	vars := variables{"id": id, "size": pageSize}
	for count := 1; last.PageInfo.HasNextPage; count++ {
		if count == maxPages {
			return nil, fmt.Errorf("a list on %s has more than %d pages, which is more than can be reviewed", c.host, maxPages)
		}
		var reply struct{ Node struct{ Page page[T] } }
		vars["after"] = last.PageInfo.EndCursor
		if err := unlessHidden(c.query(ctx, document(name), vars, &reply), optional...); err != nil {
			return nil, err
		}
		last = reply.Node.Page
		nodes = append(nodes, last.Nodes...)
	}
	return nodes, nil
}
