package forge

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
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

type requestKind bool

const (
	reading requestKind = false
	writing requestKind = true
)

// transientError marks a failed read that is worth trying again at once.
type transientError struct{ error }

func (e transientError) Unwrap() error { return e.error }

func isTransient(err error) bool { return errors.As(err, new(transientError)) }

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
		return c.explainProblems(failed, kind, header)
	}
	if failed, ok := errors.AsType[*api.HTTPError](err); ok {
		// GitHub has called a diff that is too large both a 422 and a 500.
		if failed.StatusCode < http.StatusInternalServerError || strings.Contains(failed.Message, "diff is taking too long") {
			return c.explainStatus(failed)
		}
		err = fmt.Errorf("HTTP %d", failed.StatusCode)
	}
	if _, endless := errors.AsType[*http.MaxBytesError](err); endless && kind == reading {
		return fmt.Errorf("%s sent more than the limit of %d MiB", c.host, maxReplyBytes>>20)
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
	return transientError{err}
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
	return &statusError{fmt.Errorf("%w: %s (HTTP %d)", kind, safetext.Line(failed.Message), failed.StatusCode), failed.StatusCode}
}

// A statusError keeps the HTTP status of a refusal.
type statusError struct {
	error
	code int
}

func (e *statusError) Unwrap() error { return e.error }

func quotaSpent(header http.Header) bool { return header.Get("X-Ratelimit-Remaining") == "0" }

func rateLimit(header http.Header) *RateLimitError {
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return &RateLimitError{Wait: time.Duration(max(seconds, 0)) * time.Second}
	}
	if reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && quotaSpent(header) {
		now, err := http.ParseTime(header.Get("Date")) // this machine's clock may be wrong
		if err != nil {
			now = time.Now()
		}
		return &RateLimitError{Wait: max(time.Unix(reset, 0).Sub(now), 0)}
	}
	return &RateLimitError{Wait: time.Minute}
}
