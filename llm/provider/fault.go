package provider

import (
	"cmp"
	"encoding/json"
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
	// codes are the server's own names for it, which outlast its wording.
	codes []string
	// retryAfter is the wait that the server asked for, or 0.
	retryAfter time.Duration
}

func (f *fault) Error() string { return f.message }

func (f *fault) hasCode(codes ...string) bool {
	return slices.ContainsFunc(f.codes, func(code string) bool { return slices.Contains(codes, code) })
}

// faultIn reads an error's body, in any of the usual shapes.
func faultIn(body []byte) *fault {
	var shapes struct {
		Message    string
		Type, Code any
		Error      json.RawMessage
	}
	if json.Unmarshal(body, &shapes) != nil {
		var text string
		_ = json.Unmarshal(body, &text) // failing that, it is plain text
		return &fault{message: cmp.Or(text, string(body))}
	}
	if len(shapes.Error) > 0 && shapes.Message == "" {
		return faultIn(shapes.Error)
	}
	status, _ := shapes.Code.(float64) // from a gateway that has answered 200 already
	return &fault{
		status:  int(status),
		message: cmp.Or(shapes.Message, string(body)),
		codes:   []string{fmt.Sprint(shapes.Type), fmt.Sprint(shapes.Code)},
	}
}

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
	aboutRequest := []error{llm.ErrPromptTooLong, llm.ErrAnswerCut, llm.ErrRefused, llm.ErrNoTools}
	if slices.ContainsFunc(aboutRequest, func(kind error) bool { return errors.Is(err, kind) }) || llm.IsSetup(err) {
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
	switch cmp.Or(f.causeByCode(), f.causeByWording()) {
	case wrongKey: // its message may hold part of the key
		return fmt.Errorf("%w: %s refused it; %s", llm.ErrBadKey, s.url.Host, s.keyAdvice)
	case notAllowed:
		return fmt.Errorf("%w: %s says %s; %s", llm.ErrBadKey, s.url.Host, said, s.keyAdvice)
	case noCredit:
		return fmt.Errorf("%w: %s says %s; add credit or raise the limit of the key's account", llm.ErrBadKey, s.url.Host, said)
	case noSuchModel:
		return fmt.Errorf("%w: %s says %s; check the settings model and endpoint", llm.ErrNoModel, s.url.Host, said)
	case outOfMemory:
		return fmt.Errorf("%w: %s; choose a smaller model, or lower context_tokens", llm.ErrNoModel, said)
	case wrongOutputLimit:
		return fmt.Errorf("%w: %s says %s; check the settings max_output_tokens and max_tokens_field", llm.ErrNoModel, s.url.Host, said)
	case promptTooLong:
		return llm.ErrPromptTooLong
	case answerCut:
		return llm.ErrAnswerCut
	case filtered:
		return llm.ErrRefused
	}
	if f.status == 0 {
		return &fault{message: fmt.Sprintf("%s: %s", s.url.Host, said)}
	}
	return &fault{status: f.status, message: fmt.Sprintf("%s answered %d: %s", s.url.Host, f.status, said), retryAfter: f.retryAfter}
}

// A cause is why a request failed, where another try would not help. The zero
// value is none that is known.
type cause int

const (
	wrongKey cause = iota + 1
	notAllowed
	noCredit
	noSuchModel
	outOfMemory
	wrongOutputLimit
	promptTooLong
	answerCut
	filtered
)

func (f *fault) causeByCode() cause {
	switch {
	case f.status == http.StatusUnauthorized, f.hasCode("invalid_api_key", "authentication_error"):
		return wrongKey
	case f.status == http.StatusPaymentRequired, f.hasCode("insufficient_quota", "billing_error", "billing_hard_limit_reached"):
		return noCredit
	case f.status == http.StatusForbidden, f.hasCode("permission_error"):
		return notAllowed
	case f.status == http.StatusNotFound, f.hasCode("model_not_found", "not_found_error"):
		return noSuchModel
	case f.status == http.StatusRequestEntityTooLarge, f.hasCode("context_length_exceeded", "exceed_context_size_error"):
		return promptTooLong
	case f.hasCode("content_filter", "content_policy_violation", "invalid_prompt"):
		return filtered
	}
	return 0
}

// causeByWording is for what Ollama, Bedrock and others give no code of its own.
func (f *fault) causeByWording() cause {
	switch {
	case mentions(f.message, "exceeded your current quota", "no credits", "credit balance is too low", "api usage limits"):
		return noCredit
	case f.status == http.StatusTooManyRequests:
		return 0
	case mentions(f.message, "model identifier is invalid", "on-demand throughput"):
		return noSuchModel
	case mentions(f.message, "more system memory", "out of memory", "out of device memory", "out_of_device_memory", "outofmemory",
		"not enough memory", "insufficient memory", "failed to allocate", "unable to allocate", "alloc failed", "allocation failed", "failed to reserve"):
		return outOfMemory
	case isOverflow(f.message):
		return promptTooLong
	case mentions(f.message, "output limit was reached"): // by a model that was still thinking
		return answerCut
	case f.status == http.StatusBadRequest && mentions(f.message, "max_tokens", "max_completion_tokens", "max_output_tokens"):
		return wrongOutputLimit
	}
	return 0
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

// Servers' words for an answer that is not whole.
var (
	cutReasons     = []string{"length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded"}
	refusalReasons = []string{"content_filter", "refusal", "safety", "recitation"}
	failureReasons = []string{"error", "abort", "cancelled", "timeout", "insufficient_system_resource"}
)

// stopped reports an answer that ended for a reason other than being complete.
func stopped(reason string) error {
	switch {
	case slices.Contains(cutReasons, reason):
		return llm.ErrAnswerCut
	case slices.Contains(refusalReasons, reason):
		return llm.ErrRefused
	case reason == "":
		return errUnfinished
	}
	return fmt.Errorf("%w: %.40q", errUnfinished, reason)
}
