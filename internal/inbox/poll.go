package inbox

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/watch"
)

// A Poll is what came of asking one host.
type Poll struct {
	Host string
	// Events are new since the host's last poll that worked. Its first has none.
	Events []watch.Event
	Err    error
	// Pause is how long it is until the host is asked again.
	Pause time.Duration
}

// Watch polls each host at its own pace, so that one that is down or slow delays no
// other, and refreshes the inbox too. It passes on one poll at a time. It ends with
// ctx, when handle fails, or once no host takes its token.
func Watch(ctx context.Context, a *app.App, hosts []string, interval time.Duration, handle func(Poll) error) error {
	var mu sync.Mutex
	signedOut := make([]error, len(hosts))
	group, ctx := errgroup.WithContext(ctx)
	for i, host := range hosts {
		group.Go(func() error {
			return watchHost(ctx, a, host, interval, func(poll Poll) error {
				mu.Lock()
				defer mu.Unlock()
				signedOut[i] = nil
				if errors.Is(poll.Err, forge.ErrNotSignedIn) {
					signedOut[i] = poll.Err
				}
				if !slices.Contains(signedOut, nil) {
					return errors.Join(signedOut...)
				}
				return handle(poll)
			})
		})
	}
	return group.Wait()
}

func watchHost(ctx context.Context, a *app.App, host string, interval time.Duration, handle func(Poll) error) error {
	var memory watch.Memory
	failures := 0
	for {
		listings, err := fetchListings(ctx, a, host)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		poll := Poll{Host: host, Err: err}
		if err == nil {
			failures = 0
			poll.Events = memory.Observe(listings)
		} else {
			failures++
		}
		poll.Pause = watch.Pause(interval, failures)
		if limit, ok := errors.AsType[*forge.RateLimitError](err); ok {
			poll.Pause = max(poll.Pause, limit.Wait)
		}
		if err := handle(poll); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(poll.Pause):
		}
	}
}
