package forge

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/api"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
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
)

// A RateLimitError asks the caller to wait.
type RateLimitError struct {
	// Wait is what the host asked for, or a minute when it did not say.
	Wait time.Duration
}

func (e *RateLimitError) Error() string {
	return fmt.Sprintf("GitHub's rate limit was reached; try again in %s", e.Wait.Round(time.Second))
}

// A Problem is one entry in a GraphQL reply's list of errors.
type Problem struct {
	Type    string // such as NOT_FOUND; empty for a fault in the server
	Message string
	Path    []string // the failed field, beginning with its alias
}

// A PartialError lists the parts of a GraphQL request that failed. The other
// parts took effect. It matches ErrForbidden, ErrNotFound or ErrRefused when
// any of its problems is of that kind.
type PartialError struct{ Problems []Problem }

func (e *PartialError) Error() string {
	var messages []string
	for _, p := range e.Problems {
		messages = append(messages, safetext.Line(p.Message))
	}
	return "GitHub says: " + strings.Join(slices.Compact(messages), "; ")
}

// Is lets errors.Is see the kinds of the problems.
func (e *PartialError) Is(target error) bool {
	return slices.ContainsFunc(e.Problems, func(p Problem) bool { return errors.Is(p.kind(), target) })
}

// kind is nil for a problem that does not say whether anything was done.
func (p Problem) kind() error {
	switch p.Type {
	case "FORBIDDEN", "INSUFFICIENT_SCOPES":
		return ErrForbidden
	case "NOT_FOUND":
		return ErrNotFound
	case "UNPROCESSABLE":
		return ErrRefused
	}
	return nil
}

type requestKind bool

const (
	reading requestKind = false
	writing requestKind = true
)

// passingError marks a failed read that is worth trying again at once.
type passingError struct{ error }

func (e passingError) Unwrap() error { return e.error }

func isPassing(err error) bool { return errors.As(err, new(passingError)) }

func notSignedIn(host string) error {
	login := "gh auth login"
	if host != defaultHost {
		login += " --hostname " + host
	}
	return fmt.Errorf("%w to %s; run: %s", ErrNotSignedIn, host, login)
}

// explain turns one of go-gh's errors into one of ours.
func (c *Client) explain(err error, kind requestKind, header http.Header) error {
	if failed, ok := errors.AsType[*api.GraphQLError](err); ok {
		return explainProblems(failed, kind, header)
	}
	if failed, ok := errors.AsType[*api.HTTPError](err); ok {
		if failed.StatusCode < http.StatusInternalServerError {
			return c.explainStatus(failed)
		}
		err = fmt.Errorf("HTTP %d", failed.StatusCode)
	}
	// A URL can hold a signed address of a log, and tells the user nothing.
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	timedOut := errors.Is(err, context.DeadlineExceeded)
	neverSent := neverConnected(err)
	if timedOut {
		err = fmt.Errorf("no answer within %s", c.timeout)
	}
	if kind == writing && !neverSent {
		return fmt.Errorf("%w: %s: %w", ErrOutcomeUnknown, c.host, err)
	}
	err = fmt.Errorf("%w %s: %w", ErrOffline, c.host, err)
	if neverSent || timedOut {
		return err
	}
	return passingError{err}
}

func neverConnected(err error) bool {
	failed, ok := errors.AsType[*net.OpError](err)
	return ok && (failed.Op == "dial" || failed.Op == "proxyconnect")
}

func (c *Client) explainStatus(failed *api.HTTPError) error {
	kind := ErrRefused
	switch failed.StatusCode {
	case http.StatusUnauthorized:
		return notSignedIn(c.host)
	case http.StatusTooManyRequests:
		return rateLimit(failed.Headers)
	case http.StatusForbidden:
		if failed.Headers.Get("Retry-After") != "" || quotaSpent(failed.Headers) ||
			strings.Contains(strings.ToLower(failed.Message), "rate limit") {
			return rateLimit(failed.Headers)
		}
		kind = ErrForbidden
	case http.StatusNotFound, http.StatusGone:
		kind = ErrNotFound
	}
	return fmt.Errorf("%w: %s (HTTP %d)", kind, safetext.Line(failed.Message), failed.StatusCode)
}

func explainProblems(failed *api.GraphQLError, kind requestKind, header http.Header) error {
	partial := &PartialError{}
	limited, doubtful := false, false
	for _, item := range failed.Errors {
		p := Problem{Type: item.Type, Message: item.Message}
		for _, step := range item.Path {
			p.Path = append(p.Path, fmt.Sprint(step))
		}
		partial.Problems = append(partial.Problems, p)
		limited = limited || strings.HasPrefix(p.Type, "RATE_LIMIT") || strings.Contains(p.Message, "submitted too quickly")
		doubtful = doubtful || p.kind() == nil
	}
	switch {
	case limited:
		return fmt.Errorf("%w: %w", rateLimit(header), partial)
	case doubtful && kind == writing:
		return fmt.Errorf("%w: %w", ErrOutcomeUnknown, partial)
	}
	return partial
}

func quotaSpent(header http.Header) bool { return header.Get("X-Ratelimit-Remaining") == "0" }

func rateLimit(header http.Header) *RateLimitError {
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return &RateLimitError{Wait: time.Duration(max(seconds, 0)) * time.Second}
	}
	if reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && quotaSpent(header) {
		return &RateLimitError{Wait: max(time.Until(time.Unix(reset, 0)), 0)}
	}
	return &RateLimitError{Wait: time.Minute}
}
