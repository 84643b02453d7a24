package provider

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/llm"
)

// An optionalField is a part of a request that some servers or models refuse,
// and that a review can do without. Its value lists the words, with "|" between
// them, by which a refusal names it.
type optionalField string

// A negotiator learns what a server takes. The first refusal of a field drops
// it for good.
type negotiator struct{ refused sync.Map }

// A sendFunc reports whether to put a field in the request being built.
type sendFunc func(optionalField) bool

// negotiate repeats try for as long as it fails over a field that it sent.
func (n *negotiator) negotiate(ctx context.Context, try func(sendFunc) (llm.Reply, error)) (llm.Reply, error) {
	for {
		var sent []optionalField
		reply, err := try(func(field optionalField) bool {
			_, refused := n.refused.Load(field)
			if !refused {
				sent = append(sent, field)
			}
			return !refused
		})
		at := slices.IndexFunc(sent, func(field optionalField) bool { return field.refusedBy(err) })
		if at < 0 {
			return reply, err
		}
		n.refused.Store(sent[at], true)
		callOf(ctx).requests-- // learning what a server takes is not a failed try
	}
}

func (o optionalField) refusedBy(err error) bool {
	f, ok := errors.AsType[*fault](err)
	if !ok {
		return false
	}
	invalidRequest := f.status == http.StatusBadRequest || f.status == http.StatusUnprocessableEntity
	return invalidRequest && !isOverflow(f.message) && mentions(f.message, strings.Split(string(o), "|")...)
}

// refusesTools reports whether a request failed for offering tools. They are no
// optionalField, since the caller must get the code to the model another way.
func refusesTools(err error) bool {
	const tools optionalField = "tool|function call"
	f, ok := errors.AsType[*fault](err)
	// OpenRouter says so with 404, and llama.cpp with 500.
	return tools.refusedBy(err) || (ok && mentions(f.message, "support tool", "tools param"))
}
