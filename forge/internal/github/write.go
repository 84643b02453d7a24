package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

// Send makes all the writes in one request.
func (c *Client) Send(ctx context.Context, writes []host.Write) []host.Outcome {
	mutations := host.Convert(writes, mutationFor)
	if slices.ContainsFunc(mutations, func(m mutation) bool { return m.name == "" }) {
		return slices.Repeat([]host.Outcome{{Err: host.ErrUnsupported}}, len(writes))
	}
	return c.send(ctx, mutations...)
}

func (c *Client) send(ctx context.Context, writes ...mutation) []host.Outcome {
	text, vars := batch(writes)
	var reply map[string]payload
	err := c.mutate(ctx, text, vars, &reply)
	outcomes := make([]host.Outcome, len(writes))
	for i, w := range writes {
		outcomes[i] = w.outcome(alias(i), reply[alias(i)], err)
	}
	return outcomes
}

// A payload is one mutation's reply. It is nil when the mutation failed.
type payload map[string]*struct {
	ID   string
	Node struct{ ID string }
}

func alias(i int) string { return fmt.Sprintf("write%d", i) }

func batch(writes []mutation) (string, variables) {
	var parameters, fields []string
	vars := variables{}
	for i, w := range writes {
		name := alias(i)
		selection := w.resultField + " { id }"
		switch w.resultField {
		case "":
			selection = "clientMutationId"
		case commentEdge:
			selection = w.resultField + " { node { id } }"
		}
		parameters = append(parameters, fmt.Sprintf("$%s: %s%sInput!", name, strings.ToUpper(w.name[:1]), w.name[1:]))
		fields = append(fields, fmt.Sprintf("%[1]s: %s(input: $%[1]s) { %[3]s }", name, w.name, selection))
		vars[name] = w.input
	}
	return fmt.Sprintf("mutation Write(%s) {\n%s\n}", strings.Join(parameters, ", "), strings.Join(fields, "\n")), vars
}

func (w mutation) outcome(alias string, got payload, err error) host.Outcome {
	if created := got[w.resultField]; created != nil {
		return host.Outcome{ID: cmp.Or(created.ID, created.Node.ID)}
	}
	if got != nil && w.resultField == "" {
		return host.Outcome{}
	}
	partial, isPartial := errors.AsType[*PartialError](err)
	_, rateLimited := errors.AsType[*host.RateLimitError](err)
	wholeRequestFailed := err != nil && !isPartial
	if rateLimited || wholeRequestFailed {
		return host.Outcome{Err: err}
	}
	if isPartial {
		if err := partial.forAlias(alias); err != nil {
			return host.Outcome{Err: err}
		}
	}
	if got == nil {
		return host.Outcome{Err: fmt.Errorf("%w: GitHub's reply does not mention the write", host.ErrOutcomeUnknown)}
	}
	// This is how GitHub declines a line outside the diff.
	return host.Outcome{Err: fmt.Errorf("%w: GitHub made nothing and gave no reason", host.ErrRefused)}
}
