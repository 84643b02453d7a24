package host

import (
	"errors"
	"fmt"
	"time"

	"github.com/gh-grippy/gh-grippy/model"
)

// Use errors.Is to tell these apart.
var (
	// ErrNotSignedIn means that there is no token, or that the host rejects it.
	ErrNotSignedIn = errors.New("not signed in")
	// ErrForbidden means that the token may not do this.
	ErrForbidden = errors.New("not permitted")
	// ErrNotFound means that the thing is gone, or hidden from the token.
	ErrNotFound = errors.New("not found")
	// ErrRefused means that the host understood the request and will not do it.
	ErrRefused = errors.New("refused")
	// ErrOffline means that a read got no answer, or that a write never left.
	ErrOffline = errors.New("cannot reach")
	// ErrOutcomeUnknown means that a write may or may not have been applied.
	ErrOutcomeUnknown = errors.New("the outcome is unknown")
	// ErrHeadMoved means that a push arrived while a pull request was being read.
	ErrHeadMoved = errors.New("it was pushed to while it was being read; try again")
)

// ErrUnsupported is the refusal of a write that the host has no call for.
var ErrUnsupported error = unsupported{}

type unsupported struct{}

func (unsupported) Error() string { return "this host's API cannot do that" }
func (unsupported) Unwrap() error { return ErrRefused }

// A RateLimitError asks the caller to wait.
type RateLimitError struct {
	// Wait is what the host asked for, or a minute when it did not say.
	Wait time.Duration
	// Kind is that of the host that asks.
	Kind model.HostKind
}

func (e *RateLimitError) Error() string {
	return fmt.Sprintf("%s's rate limit was reached; try again in %s", e.Kind.Name(), e.Wait.Round(time.Second))
}
