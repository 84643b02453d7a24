package forge

import (
	"errors"
	"time"

	"github.com/gh-grippy/gh-grippy/forge/internal/github"
	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// Use errors.Is to tell these apart.
var (
	// ErrNotSignedIn means that there is no token, or that the host rejects it.
	ErrNotSignedIn = host.ErrNotSignedIn
	// ErrForbidden means that the token may not do this.
	ErrForbidden = host.ErrForbidden
	// ErrNotFound means that the thing is gone, or hidden from the token.
	ErrNotFound = host.ErrNotFound
	// ErrRefused means that the host understood the request and will not do it.
	ErrRefused = host.ErrRefused
	// ErrOffline means that a read got no answer, or that a write never left.
	ErrOffline = host.ErrOffline
	// ErrOutcomeUnknown means that a write may or may not have been applied.
	ErrOutcomeUnknown = host.ErrOutcomeUnknown
	// ErrHeadMoved means that a push arrived while a pull request was being read.
	ErrHeadMoved = host.ErrHeadMoved
)

// A RateLimitError asks the caller to wait.
type RateLimitError struct {
	// Wait is what the host asked for, or a minute when it did not say.
	Wait time.Duration
	// Kind is that of the host that asks.
	Kind model.HostKind
}

func (e *RateLimitError) Error() string { return (*host.RateLimitError)(e).Error() }

// A PartialError lists the parts of a GraphQL request that failed. The other
// parts took effect. It matches ErrForbidden, ErrNotFound or ErrRefused when
// any of its problems is of that kind.
type PartialError struct{ parts github.PartialError }

func (e *PartialError) Error() string { return e.parts.Error() }

// Is lets errors.Is see the kinds of the problems.
func (e *PartialError) Is(target error) bool { return e.parts.Is(target) }

// public is publicError for a call with a result.
func public[T any](value T, err error) (T, error) { return value, publicError(err) }

// publicError lets errors.As find this package's types in a host's error, which holds
// their internal twins.
func publicError(err error) error {
	causes := []error{err}
	if limit, ok := errors.AsType[*host.RateLimitError](err); ok {
		causes = append(causes, (*RateLimitError)(limit))
	}
	if partial, ok := errors.AsType[*github.PartialError](err); ok {
		causes = append(causes, &PartialError{*partial})
	}
	switch {
	case len(causes) == 1:
		return err
	case len(causes) == 2 && causes[1].Error() == err.Error(): // it was nothing but the twin
		return causes[1]
	}
	return &hostError{causes}
}

// A hostError reads as the first of its causes.
type hostError struct{ causes []error }

func (e *hostError) Error() string   { return e.causes[0].Error() }
func (e *hostError) Unwrap() []error { return e.causes }
