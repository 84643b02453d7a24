package github

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/cli/go-gh/v2/pkg/api"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// A problem is one entry in a GraphQL reply's list of errors.
type problem struct {
	// kind is nil for a problem that does not say whether anything was done.
	kind    error
	message string
	// path names the failed field from its alias down, without positions in
	// lists. It is empty for a problem of the whole request.
	path []string
	// unknown is the field or type that the server does not have.
	unknown string
}

func newProblem(item api.GraphQLErrorItem) problem {
	p := problem{message: safetext.Line(item.Message)}
	if failsValidation(item) {
		p.kind = host.ErrRefused
		field, _ := item.Extensions["fieldName"].(string)
		typeName, _ := item.Extensions["typeName"].(string)
		_, quoted, _ := strings.Cut(item.Message, "Field '")
		quoted, _, _ = strings.Cut(quoted, "'")
		p.unknown = cmp.Or(field, quoted, typeName)
		p.message += " (the server may be too old for gh grippy)"
		return p
	}
	p.kind = map[string]error{
		"FORBIDDEN": host.ErrForbidden, "INSUFFICIENT_SCOPES": host.ErrForbidden, "NOT_FOUND": host.ErrNotFound, "UNPROCESSABLE": host.ErrRefused,
	}[item.Type]
	for _, step := range item.Path {
		if name, ok := step.(string); ok {
			p.path = append(p.path, name)
		}
	}
	return p
}

// failsValidation reports a request that was turned away before any of it ran.
func failsValidation(item api.GraphQLErrorItem) bool {
	code, _ := item.Extensions["code"].(string)
	return item.Extensions["problems"] != nil ||
		slices.Contains([]string{"undefinedField", "undefinedType", "argumentNotAccepted", "variableRequiresValidType"}, code)
}

// A PartialError lists the parts of a GraphQL request that failed. The other
// parts took effect. It matches ErrForbidden, ErrNotFound or ErrRefused when
// any of its problems is of that kind.
type PartialError struct{ problems []problem }

func (e *PartialError) Error() string {
	messages := host.Convert(e.problems, func(p problem) string { return p.message })
	return "GitHub says: " + strings.Join(slices.Compact(messages), "; ")
}

// Is lets errors.Is see the kinds of the problems.
func (e *PartialError) Is(target error) bool {
	return slices.ContainsFunc(e.problems, func(p problem) bool { return errors.Is(p.kind, target) })
}

// inconclusive reports whether some problem leaves open what was done.
func (e *PartialError) inconclusive() bool {
	return slices.ContainsFunc(e.problems, func(p problem) bool { return p.kind == nil })
}

func (c *Client) explainProblems(failed *api.GraphQLError, kind requestKind, header http.Header) error {
	partial := &PartialError{host.Convert(failed.Errors, newProblem)}
	switch {
	case slices.ContainsFunc(failed.Errors, isRateLimit):
		return fmt.Errorf("%w: %w", rateLimit(header), partial)
	case !partial.inconclusive():
		return partial
	case kind == writing:
		return fmt.Errorf("%w: %w", host.ErrOutcomeUnknown, partial)
	case header.Get("Retry-After") != "" || quotaSpent(header):
		return fmt.Errorf("%w: %w", rateLimit(header), partial)
	}
	// This is how GraphQL reports a fault in the server, or a query too heavy for it.
	return rest.Transient(fmt.Errorf("%w %s: %s", host.ErrOffline, c.host, partial.Error()))
}

// isRateLimit goes by the words too, since a secondary limit has no type.
func isRateLimit(item api.GraphQLErrorItem) bool {
	message := strings.ToLower(item.Message)
	return strings.HasPrefix(item.Type, "RATE_LIMIT") || strings.Contains(message, "rate limit") || strings.Contains(message, "submitted too quickly")
}

// forAlias keeps the problems of one alias and those of the whole request.
func (e *PartialError) forAlias(alias string) error {
	others := func(p problem) bool { return len(p.path) > 0 && p.path[0] != alias }
	own := &PartialError{slices.DeleteFunc(slices.Clone(e.problems), others)}
	switch {
	case len(own.problems) == 0:
		return nil
	case own.inconclusive():
		return fmt.Errorf("%w: %w", host.ErrOutcomeUnknown, own)
	}
	return own
}

// unlessHidden drops an error which says only that the token may not see some of
// the given fields, or what lies below them. "a.b" is the field b of an a.
func unlessHidden(err error, fields ...string) error {
	matters := func(p problem) bool {
		path := "." + strings.Join(p.path, ".") + "."
		hidden := errors.Is(p.kind, host.ErrForbidden) || errors.Is(p.kind, host.ErrNotFound)
		return !hidden || !slices.ContainsFunc(fields, func(field string) bool { return strings.Contains(path, "."+field+".") })
	}
	if partial, ok := errors.AsType[*PartialError](err); ok && !slices.ContainsFunc(partial.problems, matters) {
		return nil
	}
	return err
}
