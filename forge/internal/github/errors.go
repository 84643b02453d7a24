package github

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/api"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

type requestKind bool

const (
	reading requestKind = false
	writing requestKind = true
)

func notSignedIn(name string) error {
	login := "gh auth login"
	if name != "github.com" {
		login += " --hostname " + name
	}
	return fmt.Errorf("%w to %s; run: %s", host.ErrNotSignedIn, name, login)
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
	return rest.Unanswered(err, c.host, c.timeout, kind == writing)
}

func (c *Client) explainStatus(failed *api.HTTPError) error {
	kind := host.ErrRefused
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
		kind = host.ErrForbidden
	case http.StatusNotFound, http.StatusGone:
		kind = host.ErrNotFound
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

func rateLimit(header http.Header) *host.RateLimitError {
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return &host.RateLimitError{Wait: time.Duration(max(seconds, 0)) * time.Second}
	}
	if reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && quotaSpent(header) {
		now, err := http.ParseTime(header.Get("Date")) // this machine's clock may be wrong
		if err != nil {
			now = time.Now()
		}
		return &host.RateLimitError{Wait: max(time.Unix(reset, 0).Sub(now), 0)}
	}
	return &host.RateLimitError{Wait: time.Minute}
}
