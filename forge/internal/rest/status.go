package rest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// A statusError keeps the HTTP status of a refusal, and the host's own words.
type statusError struct {
	error
	code    int
	message string
}

func (e *statusError) Unwrap() error { return e.error }

// Status is the HTTP status behind a refusal, or 0.
func Status(err error) int {
	if failed, ok := errors.AsType[*statusError](err); ok {
		return failed.code
	}
	return 0
}

// Message is what the host said with a refusal, if anything.
func Message(err error) string {
	if failed, ok := errors.AsType[*statusError](err); ok {
		return failed.message
	}
	return ""
}

func refusal(response *http.Response) error {
	kind := host.ErrRefused
	switch response.StatusCode {
	case http.StatusForbidden:
		kind = host.ErrForbidden
	case http.StatusNotFound, http.StatusGone:
		kind = host.ErrNotFound
	}
	message := cmp.Or(messageIn(response.Body), http.StatusText(response.StatusCode))
	return &statusError{fmt.Errorf("%w: %s (HTTP %d)", kind, message, response.StatusCode), response.StatusCode, message}
}

// messageIn reads a text, or a list or a map of them, from where the hosts put it.
func messageIn(body io.Reader) string {
	var reply struct {
		Message, Error any
		Description    any `json:"error_description"`
	}
	_ = json.NewDecoder(io.LimitReader(body, 1<<20)).Decode(&reply) // the status stands without
	for _, said := range []any{reply.Message, reply.Description, reply.Error} {
		if said != nil {
			return safetext.Line(fmt.Sprintf("%.500s", fmt.Sprint(said)))
		}
	}
	return ""
}
