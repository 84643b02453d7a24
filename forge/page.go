package forge

import (
	"context"
	"fmt"
)

// maxPages bounds every list, at a hundred entries a page.
const maxPages = 500

// A page is one part of a GraphQL connection.
type page[T any] struct {
	Nodes    []T
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
}

// allPages returns the nodes of first and of every page after it. The named
// document takes the $id of the connection's owner and a cursor $after, and
// calls the connection "page".
func allPages[T any](ctx context.Context, c *Client, first page[T], name, id string) ([]T, error) {
	nodes, last := first.Nodes, first
	for count := 1; last.PageInfo.HasNextPage; count++ {
		if count == maxPages {
			return nil, fmt.Errorf("a list on %s has more than %d pages, which is more than can be reviewed", c.host, maxPages)
		}
		var reply struct{ Node struct{ Page page[T] } }
		if err := c.query(ctx, document(name), variables{"id": id, "after": last.PageInfo.EndCursor}, &reply); err != nil {
			return nil, err
		}
		last = reply.Node.Page
		nodes = append(nodes, last.Nodes...)
	}
	return nodes, nil
}
