package submission

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
)

const (
	// maxFaults is how many faults in a row a submit waits out.
	maxFaults = 5
	// maxLimitWait is the longest wait for a rate limit. A longer one ends the submit.
	maxLimitWait = 5 * time.Minute
)

// waitOut pauses after a fault that may pass, and returns any other.
func (r *run) waitOut(ctx context.Context, err error) error {
	r.faults++
	wait := r.Interval << r.faults
	limit, limited := errors.AsType[*forge.RateLimitError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case r.faults > maxFaults:
		return err
	case limited && limit.Wait <= maxLimitWait:
		wait = max(wait, limit.Wait)
		r.report(fmt.Sprintf("waiting %s for %s's rate limit", wait.Round(time.Second), r.host.name()))
	case !limited && isTransient(err):
		r.report("checking what arrived")
	default:
		return err
	}
	return pause(ctx, wait)
}

func isRateLimit(err error) bool { return errors.As(err, new(*forge.RateLimitError)) }

// isPartial reports whether the host answered a request and failed a part of it.
func isPartial(err error) bool { return errors.As(err, new(*forge.PartialError)) }

// isRefusal reports whether a write surely failed and would fail again.
func isRefusal(err error) bool {
	if isRateLimit(err) || errors.Is(err, forge.ErrOutcomeUnknown) {
		return false
	}
	return errors.Is(err, forge.ErrRefused) || errors.Is(err, forge.ErrForbidden)
}

// isTransient reports whether a fault may be gone after a wait and a fresh reading.
func isTransient(err error) bool {
	noAnswer := errors.Is(err, forge.ErrOutcomeUnknown) || errors.Is(err, forge.ErrOffline)
	outOfDate := errors.Is(err, errNotShown) || errors.Is(err, forge.ErrNotFound)
	failedInPart := isPartial(err) && !isRefusal(err)
	return noAnswer || outOfDate || failedInPart
}

func interrupted(cause error) error {
	return fmt.Errorf("submit did not finish: %w; nothing is lost, and the next submit sends only what is missing", cause)
}

func pause(ctx context.Context, wait time.Duration) error {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return ctx.Err()
}
