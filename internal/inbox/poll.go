package inbox

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/watch"
)

// Poll asks GitHub for the user's pull requests and returns what is new to the
// memory. A poll that fails leaves the memory as it was. It refreshes the inbox too.
func Poll(ctx context.Context, a *app.App, memory *watch.Memory) ([]watch.Event, error) {
	listings, err := fetchListings(ctx, a)
	if err != nil {
		return nil, err
	}
	return memory.Observe(listings), nil
}
