package provider

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/gh-grippy/gh-grippy/llm"
)

// maxTries bounds the requests of one call, ours and the SDK's together.
const maxTries = 3

// maxRetryAfter is the longest wait that a server may ask for.
const maxRetryAfter = 2 * time.Minute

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
// requests. Anthropic's SDK uses those up with its own backoff; it leaves only
// what it cannot see, a timeout or a stream that breaks.
func (s *server) retry(ctx context.Context, try func(context.Context) error) error {
	state := new(call)
	waits := &backoff.ExponentialBackOff{InitialInterval: s.retryWait, Multiplier: 2, MaxInterval: 2 * s.retryWait}
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		before := state.requests
		err := s.once(ctx, state, s.timeout, try)
		if err == nil {
			return struct{}{}, nil
		}
		nothingSent := state.requests == before
		if !isTransient(err) || nothingSent || state.requests >= maxTries {
			return struct{}{}, backoff.Permanent(err)
		}
		if f, ok := errors.AsType[*fault](err); ok && f.retryAfter > 0 {
			return struct{}{}, &backoff.RetryAfterError{Duration: f.retryAfter}
		}
		return struct{}{}, err
	}, backoff.WithBackOff(waits), backoff.WithMaxElapsedTime(0))
	return err
}

// retryAfter is the wait that a response asks for, or 0 if it asks for none or
// for too long.
func retryAfter(header http.Header) time.Duration {
	var wait time.Duration
	if milliseconds, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms"); err == nil {
		wait = milliseconds
	} else if seconds, err := time.ParseDuration(header.Get("Retry-After") + "s"); err == nil {
		wait = seconds
	} else if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		wait = time.Until(date)
	} else {
		return 0
	}
	if wait > maxRetryAfter {
		return 0
	}
	return max(wait, time.Millisecond)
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
