package provider

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/llm"
)

// errNoAnswer is output that holds neither an answer nor a failure.
var errNoAnswer = errors.New("no answer in what it printed")

// An agentError is one of llm's errors in words that suit an agent, which has
// no key and no server of ours.
type agentError struct {
	kind    error
	message string
}

func agentErrorf(kind error, format string, args ...any) error {
	return &agentError{kind, fmt.Sprintf(format, args...)}
}

func (e *agentError) Error() string { return e.message }
func (e *agentError) Unwrap() error { return e.kind }

// explain turns what an agent said into an error that callers can tell apart.
func (a *agent) explain(err error) error {
	if errors.Is(err, llm.ErrAnswerCut) || errors.Is(err, llm.ErrRefused) {
		return err
	}
	f, ok := errors.AsType[*fault](err)
	if !ok {
		return fmt.Errorf("%s: %w; see whether `%s` answers by itself", a.Title, err, a.Name)
	}
	said := firstWords([]byte(f.message))
	switch f.causeForAgent() {
	case wrongKey:
		return agentErrorf(llm.ErrBadKey, "%s is signed out; run `%s`", a.Title, a.signIn)
	case notAllowed:
		return agentErrorf(llm.ErrBadKey, "%s was refused (%s); check its account, or run `%s`", a.Title, said, a.signIn)
	case noCredit:
		return agentErrorf(llm.ErrBadKey, "%s is out of quota (%s); try again later, or choose another model", a.Title, said)
	case noSuchModel:
		return agentErrorf(llm.ErrNoModel, "%s cannot use the model (%s); check the setting model", a.Title, said)
	case promptTooLong:
		return llm.ErrPromptTooLong
	case filtered:
		return llm.ErrRefused
	}
	if mentions(f.message, "unknown option", "unexpected argument", "unknown argument", "unknown configuration field") {
		return agentErrorf(llm.ErrNoModel, "this version of %s cannot be run as the model (%s); update it and gh grippy", a.Title, said)
	}
	return fmt.Errorf("%s failed: %s; see whether `%s` answers by itself", a.Title, said, a.Name)
}

// causeForAgent goes by wording first: agents reword their provider's errors,
// and seldom keep the status.
func (f *fault) causeForAgent() cause {
	switch {
	case isOverflow(f.message):
		return promptTooLong
	case f.status == http.StatusTooManyRequests,
		mentions(f.message, "usage limit", "quota", "hit your", "limit reached", "credit balance", "out of credits", "too many requests"):
		return noCredit
	case mentions(f.message, "not logged in", "/login", "sign in again", "log in again", "401 unauthorized", "api key is missing"):
		return wrongKey
	case mentions(f.message, "model not found", "selected model", "model is not supported", "404 not found"):
		return noSuchModel
	}
	return f.causeByCode()
}

// firstWords makes a program's output short, free of tokens, and safe to print.
func firstWords(output []byte) string {
	text := safetext.Prefix(string(output), 4096)
	text = strings.Join(strings.Fields(safetext.MaskSecrets(text)), " ")
	if text == "" {
		return "nothing"
	}
	return safetext.Line(safetext.Shorten(text, 300))
}
