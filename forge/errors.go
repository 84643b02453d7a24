package forge

import (
	"github.com/gh-grippy/gh-grippy/forge/internal/github"
	"github.com/gh-grippy/gh-grippy/forge/internal/host"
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

// A RateLimitError asks the caller to wait for as long as its field Wait says.
type RateLimitError = host.RateLimitError

// A PartialError lists the parts of a GraphQL request that failed. The other
// parts took effect. It matches ErrForbidden, ErrNotFound or ErrRefused when
// any of its problems is of that kind.
type PartialError = github.PartialError
