package provider

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/gh-grippy/gh-grippy/llm"
)

// maxTries bounds the requests of one call, ours and the SDK's together.
const maxTries = 3

// A call is what the transport knows of the call that a request serves.
type call struct {
	requests  int
	cancel    context.CancelCauseFunc
	unbounded bool // its reply is progress, which may go on for hours
}

type callKey struct{}

func callOf(ctx context.Context) *call { return ctx.Value(callKey{}).(*call) }

// abort ends the call with err, which no SDK then retries.
func (c *call) abort(err error) error {
	c.cancel(err)
	return err
}

// retriesLeft is how many times an SDK may repeat its next request.
func (c *call) retriesLeft() int { return max(0, maxTries-1-c.requests) }

// retry runs try until it succeeds, fails for good, or has made maxTries
// requests. The hosted SDKs use those up with their own backoff; they leave
// only what they cannot see, a timeout or a stream that breaks.
func (s *server) retry(ctx context.Context, try func(context.Context) error) error {
	state := new(call)
	waits := &backoff.ExponentialBackOff{InitialInterval: s.retryWait, Multiplier: 2, MaxInterval: 2 * s.retryWait}
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		before := state.requests
		err := s.once(ctx, state, s.timeout, try)
		if err != nil && (!isPassing(err) || state.requests == before || state.requests >= maxTries) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(waits), backoff.WithMaxElapsedTime(0))
	return err
}

// once runs try within timeout, and turns its error into one of ours.
func (s *server) once(parent context.Context, state *call, timeout time.Duration, try func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(context.WithValue(parent, callKey{}, state))
	defer cancel(nil)
	state.cancel = cancel
	ctx, stop := context.WithTimeoutCause(ctx, timeout, llm.ErrTimeout)
	defer stop()

	switch err := try(ctx); {
	case err == nil:
		return nil
	case parent.Err() != nil:
		return parent.Err()
	case errors.Is(context.Cause(ctx), llm.ErrTimeout):
		return fmt.Errorf("%w (%s)", llm.ErrTimeout, timeout)
	case ctx.Err() != nil:
		return context.Cause(ctx)
	default:
		return s.explain(err)
	}
}
