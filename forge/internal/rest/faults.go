package rest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

const (
	// MaxReplyBytes bounds one reply. Only a job's log comes near it.
	MaxReplyBytes = 128 << 20

	readTries     = 3
	firstReadWait = 20 * time.Millisecond
)

type transientError struct{ error }

func (e transientError) Unwrap() error { return e.error }

// Transient marks a failed read as worth trying again at once.
func Transient(err error) error { return transientError{err} }

// IsTransient reports whether an error is so marked.
func IsTransient(err error) bool { return errors.As(err, new(transientError)) }

// Retry tries a read again after a fault that is quick to show and likely to pass.
func Retry(ctx context.Context, read func() error) error {
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval = firstReadWait
	waits.Multiplier = 4
	var last error
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		last = read()
		if IsTransient(last) {
			return struct{}{}, last
		}
		return struct{}{}, nil
	}, backoff.WithBackOff(waits), backoff.WithMaxTries(readTries))
	return cmp.Or(err, last)
}

// Unanswered names the fault of a request that got no answer that can be used.
func Unanswered(err error, name string, timeout time.Duration, writing bool) error {
	if _, endless := errors.AsType[*http.MaxBytesError](err); endless && !writing {
		return fmt.Errorf("%s sent more than the limit of %d MiB", name, MaxReplyBytes>>20)
	}
	// A URL can hold a signed address of a log, and tells the user nothing.
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	timedOut := errors.Is(err, context.DeadlineExceeded)
	neverSent := neverConnected(err)
	if timedOut {
		err = fmt.Errorf("no answer within %s", timeout)
	}
	if writing && !neverSent {
		return fmt.Errorf("%w: %s: %w", host.ErrOutcomeUnknown, name, err)
	}
	err = fmt.Errorf("%w %s: %w", host.ErrOffline, name, err)
	if neverSent || timedOut {
		return err
	}
	return Transient(err)
}

func neverConnected(err error) bool {
	failed, ok := errors.AsType[*net.OpError](err)
	return ok && (failed.Op == "dial" || failed.Op == "proxyconnect")
}
