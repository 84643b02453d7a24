package provider

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/llm"
)

// A fault is a failure that a server reported or a connection suffered.
type fault struct {
	status  int // 0 when it did not come as an HTTP status
	message string
	// retryAfter is the wait that the server asked for, or 0.
	retryAfter time.Duration
}

func (f *fault) Error() string { return f.message }

// errUnfinished is a stream that ends cleanly before its last event.
var errUnfinished = errors.New("the answer broke off")

func isTransient(err error) bool {
	f, ok := errors.AsType[*fault](err)
	if !ok {
		return errors.Is(err, llm.ErrTimeout)
	}
	transient := []int{0, http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests}
	return f.status >= http.StatusInternalServerError || slices.Contains(transient, f.status)
}

// explain turns an SDK's error into one that callers can tell apart and print.
func (s *server) explain(err error) error {
	aboutRequest := errors.Is(err, llm.ErrPromptTooLong) || errors.Is(err, llm.ErrAnswerCut) || errors.Is(err, llm.ErrRefused)
	if aboutRequest || llm.IsSetup(err) {
		return err
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return fmt.Errorf("%s sent more than the limit of %d MiB", s.url.Host, maxReplyBytes>>20)
	}
	f, ok := errors.AsType[*fault](err)
	if !ok {
		f = &fault{message: err.Error()}
	}
	said := s.quote(cmp.Or(f.message, http.StatusText(f.status)))
	switch {
	case f.status == http.StatusUnauthorized: // its message may hold part of the key
		return fmt.Errorf("%w: %s refused it; %s", llm.ErrBadKey, s.url.Host, s.keyAdvice)
	case f.status == http.StatusForbidden, f.status == http.StatusPaymentRequired,
		mentions(f.message, "exceeded your current quota", "credit balance is too low", "api usage limits"):
		return fmt.Errorf("%w: %s says %s; %s", llm.ErrBadKey, s.url.Host, said, s.keyAdvice)
	case f.status == http.StatusNotFound, mentions(f.message, "model identifier is invalid", "on-demand throughput"):
		return fmt.Errorf("%w: %s says %s; check the settings model and endpoint", llm.ErrNoModel, s.url.Host, said)
	case mentions(f.message, "requires more system memory"):
		return fmt.Errorf("%w: %s; choose a smaller model, or lower context_tokens", llm.ErrNoModel, said)
	case f.status == http.StatusRequestEntityTooLarge, f.status != http.StatusTooManyRequests && isOverflow(f.message):
		return llm.ErrPromptTooLong
	case mentions(f.message, "output limit was reached"): // by a model that was still thinking
		return llm.ErrAnswerCut
	case f.status == http.StatusBadRequest && mentions(f.message, "max_tokens", "max_completion_tokens"):
		return fmt.Errorf("%w: %s says %s; check the settings max_output_tokens and max_tokens_field", llm.ErrNoModel, s.url.Host, said)
	case f.status == 0:
		return &fault{message: fmt.Sprintf("%s: %s", s.url.Host, said)}
	}
	return &fault{f.status, fmt.Sprintf("%s answered %d: %s", s.url.Host, f.status, said), f.retryAfter}
}

// isOverflow matches loosely, since each server and version words it anew.
func isOverflow(message string) bool {
	return mentions(message, "context length", "context_length", "context size", "context window", "context limit",
		"prompt is too long", "prompt too long", "input is too long", "max_tokens must be at least")
}

func mentions(message string, phrases ...string) bool {
	message = strings.ToLower(message)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(message, phrase) })
}

// quote makes a server's words short, free of the key, and safe to print.
func (s *server) quote(message string) string {
	if s.key != "" {
		message = strings.ReplaceAll(message, s.key, "[key]")
	}
	return safetext.Line(fmt.Sprintf("%.300s", strings.TrimSpace(message)))
}

// stopped reports an answer that ended for a reason other than being complete.
func stopped(reason string) error {
	switch reason {
	case "length", "max_tokens", "model_context_window_exceeded":
		return llm.ErrAnswerCut
	case "content_filter", "refusal":
		return llm.ErrRefused
	case "":
		return errUnfinished
	}
	return fmt.Errorf("%w: %.40q", errUnfinished, reason)
}
