package github

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

// optionalMark ends each line of a document that a server or a token may lack.
const optionalMark = "# optional"

// without takes out the optional lines that name one of the given fields or types.
func without(text string, names ...string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		words := strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) })
		named := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(names, word) })
		if !named || !strings.Contains(line, optionalMark) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// queryWhatItHas is queryWithHeader for a document with optional lines. A server
// turns the whole request away over a field that it is too old for, so it is asked
// again without, and the client remembers.
func (c *Client) queryWhatItHas(ctx context.Context, text string, vars variables, reply any) (http.Header, error) {
	text = without(text, c.lacking.names()...)
	for {
		header, err := c.queryWithHeader(ctx, text, vars, reply)
		unknown := problemNames(err, func(p problem) string { return p.unknown })
		less := without(text, unknown...)
		if less == text {
			return header, err
		}
		c.lacking.add(unknown)
		text = less
	}
}

// hiddenFields names the fields that an error says the token may not see.
func hiddenFields(err error) []string {
	return problemNames(err, func(p problem) string {
		if !errors.Is(p.kind, host.ErrForbidden) || len(p.path) == 0 {
			return ""
		}
		return p.path[len(p.path)-1]
	})
}

func problemNames(err error, name func(problem) string) []string {
	partial, ok := errors.AsType[*PartialError](err)
	if !ok {
		return nil
	}
	return host.Convert(partial.problems, name)
}

// A nameSet is safe for concurrent use.
type nameSet struct {
	mu   sync.Mutex
	list []string
}

func (s *nameSet) add(names []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.list = append(s.list, names...)
}

func (s *nameSet) names() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.list)
}
