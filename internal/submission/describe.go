package submission

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Part is one write of a plan, as a person reads it.
type Part struct {
	// What and Where are plain text, and Body is Markdown without its markers.
	What, Where, Body string
}

// Plain is the body for a terminal, which would show GitHub's layout tags and links as
// they are, and a suggestion as any other code.
func (p Part) Plain() string {
	body := p.Body
	if p.What == "Summary" {
		body = threadLink().ReplaceAllString(body, "$1")
	}
	body = offsets().ReplaceAllString(body, "$1")
	return strings.NewReplacer("<sub>", "", "</sub>", "", "<details><summary>", "**", "<details open><summary>", "**",
		"</summary>", "**", "</details>", "", "\n```suggestion\n", "\nSuggested change:\n\n```\n").Replace(body)
}

// offsets matches GitLab's count of the lines that a suggestion replaces.
var offsets = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(```suggestion):-\\d+\\+0") })

// threadLink matches a place in the summary's checklist, with its long address.
var threadLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\\[(`[^`]+`)\\]\\([^)]+\\)") })

// Parts lists a plan's writes in the order that a reader meets them.
func (p Plan) Parts() []Part {
	var parts []Part
	add := func(what, where, body string) { parts = append(parts, Part{what, where, post.Visible(body)}) }
	if p.Review {
		add("Review", Verb(p.Event), p.Body)
	}
	for _, c := range p.Comments {
		where := c.Anchor().Where()
		if c.Side == model.Left && c.Line != nil {
			where += " (old side)"
		}
		add("Comment", where, c.Body)
	}
	for _, body := range p.Included {
		add("Comment", "from the browser", body)
	}
	names := map[model.ActionKind]string{
		model.Reply: "Reply", model.Resolve: "Resolve", model.Reopen: "Reopen", model.Badge: "Edit", model.Rewrite: "Edit",
	}
	for _, list := range [][]Update{p.Replies, p.Updates} {
		for _, u := range list {
			add(names[u.Kind], u.Where, u.Body)
		}
	}
	if s := p.Summary; s != nil && s.URL == "" {
		add("Summary", "a new comment", s.Body)
	} else if s != nil {
		add("Summary", "rewritten in place", s.Body)
	}
	for _, m := range p.Messages {
		if m.Reaction == "" {
			add("Comment", m.Where, m.Body)
		} else {
			add("React", m.Where, "")
		}
	}
	for _, request := range p.ReviewRequests {
		add("Ask for a review again", request.Reviewer, "")
	}
	for _, d := range p.Deletions {
		add("Delete", d.What, d.Body)
	}
	return parts
}

// Verb names an event for people.
func Verb(e model.Event) string { return strings.ReplaceAll(strings.ToLower(string(e)), "_", " ") }

// Markdown is the whole plan as one document.
func (p Plan) Markdown() string {
	var doc strings.Builder
	for _, part := range p.Parts() {
		fmt.Fprintf(&doc, "# %s: %s\n\n", part.What, safetext.CodeSpan(part.Where))
		if part.Body != "" {
			doc.WriteString(part.Body + "\n\n")
		}
	}
	return doc.String()
}

// Counts sums up a plan, as in "one review with 3 comments, plus the summary".
func (p Plan) Counts() string {
	comments := len(p.Comments) + len(p.InBody) + len(p.Included)
	if p.Summary != nil {
		comments += len(p.Summary.Holds)
	}
	t := tally{comments: comments, replies: len(p.Replies), updates: len(p.Updates), requests: len(p.ReviewRequests), summary: p.Summary != nil}
	if p.Review {
		t.event = p.Event
	}
	for _, m := range p.Messages {
		if m.Reaction == "" {
			t.general++
		} else {
			t.reactions++
		}
	}
	return t.String()
}

// Surprises lists what a result says that its preview did not.
func (r Result) Surprises(shown Plan) []Note {
	return slices.DeleteFunc(slices.Concat(r.Held, r.Notes), func(n Note) bool {
		return slices.Contains(shown.Notes, n) || slices.Contains(shown.Held, n)
	})
}

// Counts sums up a result as Plan.Counts does a plan.
func (r Result) Counts() string {
	return tally{
		event: r.Event, comments: r.Comments, replies: r.Replies, updates: r.Updates, summary: r.SummaryURL != "",
		general: r.GeneralComments, reactions: r.Reactions, requests: len(r.Requested),
	}.String()
}

// A tally counts writes. Its event is empty if they hold no review.
type tally struct {
	event                        model.Event
	comments, replies, updates   int
	general, reactions, requests int
	summary                      bool
}

func (t tally) String() string {
	parts := appendCount(nil, t.comments, "comment")
	parts = appendCount(parts, t.replies, "reply")
	review := map[model.Event]string{
		model.EventComment: "one review", model.EventApprove: "an approval", model.EventRequestChanges: "a request for changes",
	}[t.event]
	switch {
	case review == "":
	case len(parts) == 0:
		parts = []string{review + " with no comments"}
	default:
		parts = []string{review + " with " + strings.Join(parts, " and ")}
	}
	parts = appendCount(parts, t.updates, "thread update")
	if t.summary {
		parts = append(parts, "the summary")
	}
	parts = appendCount(parts, t.general, "general comment")
	parts = appendCount(parts, t.reactions, "reaction")
	if t.requests > 0 {
		parts = append(parts, text.Pluralize(t.requests, "request")+" for another review")
	}
	if len(parts) == 0 {
		return "nothing"
	}
	return strings.TrimSuffix(parts[0]+", plus "+strings.Join(parts[1:], " and "), ", plus ")
}
