package report

import (
	"cmp"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Finding is a finding as every command prints it.
type Finding struct {
	ID          string       `json:"id"`
	Fingerprint string       `json:"fingerprint"`
	Source      model.Source `json:"source"`
	Origin      *string      `json:"origin"`

	Path      string          `json:"path"`
	Side      model.Side      `json:"side"`
	StartLine *int            `json:"start_line"`
	Line      *int            `json:"line"`
	Placement model.Placement `json:"placement"`

	Severity   *model.Severity `json:"severity"`
	Category   *string         `json:"category"`
	Title      string          `json:"title"`
	Body       string          `json:"body"`
	Suggestion *string         `json:"suggestion"`
	Verb       *string         `json:"verb"`
	Confidence *float64        `json:"confidence"`
	Folded     *string         `json:"folded"`
	Lookups    []Lookup        `json:"lookups"`
	Repeats    *string         `json:"repeats"`
	Undoes     *string         `json:"undoes"`

	EarlierVersions []Version `json:"earlier_versions"`

	Decision model.Decision `json:"decision"`
	Reason   *string        `json:"reason"`
	Private  bool           `json:"private"`

	Status     model.Status `json:"status"`
	SinceRound int          `json:"since_round"`
	Evidence   *string      `json:"evidence"`

	Posted    bool    `json:"posted"`
	ThreadURL *string `json:"thread_url"`
	Resolved  bool    `json:"resolved"`
	Replies   []Reply `json:"replies"`
	// WaivedBy is the login of whoever waived it.
	WaivedBy *string `json:"waived_by"`
}

// A Lookup is something that the model read beside the change.
type Lookup struct {
	What string `json:"what"`
	Why  string `json:"why"`
}

// A Version is a text that an edit replaced.
type Version struct {
	Title      string  `json:"title"`
	Body       string  `json:"body"`
	Suggestion *string `json:"suggestion"`
	Conflict   bool    `json:"conflict"`
}

// A Reply is a comment in a finding's thread, after the first, or a local reply.
type Reply struct {
	Author    *string   `json:"author"`
	Body      string    `json:"body"`
	URL       string    `json:"url"`
	CreatedAt time.Time `json:"created_at"`
	// Local is set on one that stays on this machine. Its Author is the agent, or
	// "you" for the user.
	Local bool `json:"local"`
	// Claim is set when an agent says that the finding is fixed.
	Claim bool `json:"claim"`
}

// NewFindings reports a list of findings.
func NewFindings(findings []model.Finding) []Finding { return each(findings, NewFinding) }

// NewFinding reports one finding.
func NewFinding(f model.Finding) Finding {
	out := Finding{
		ID: f.ID, Fingerprint: f.Fingerprint(), Source: f.Source, Origin: orNull(f.Origin),
		Path: f.Anchor.Path, Side: f.Anchor.Side, Placement: f.Placement,
		Severity: orNull(f.Severity), Category: orNull(f.Category), Title: f.Headline(), Body: f.Body,
		Suggestion: f.Suggestion, Verb: orNull(f.Verb), Confidence: f.Confidence, Folded: orNull(f.Folded),
		Repeats: orNull(f.Repeats), Undoes: orNull(f.Undoes),
		Decision: f.Decision, Reason: orNull(f.Reason), Private: f.Private,
		Status: f.Status, SinceRound: f.SinceRound, Evidence: orNull(f.Evidence),
		Posted: f.Posted(), ThreadURL: orNull(f.URL()), Replies: []Reply{},
		Lookups: each(f.Lookups, func(l model.Lookup) Lookup { return Lookup(l) }),
		EarlierVersions: each(f.Versions, func(v model.Version) Version {
			return Version{v.Title, v.Body, v.Suggestion, v.Conflict}
		}),
	}
	if f.Waiver != nil {
		out.WaivedBy = &f.Waiver.By
	}
	if f.Placement != model.Outdated {
		out.Line = orNull(f.Anchor.Line)
		if f.Anchor.StartLine < f.Anchor.Line {
			out.StartLine = &f.Anchor.StartLine
		}
	}
	if f.Thread != nil && len(f.Thread.Comments) > 0 {
		out.Resolved = f.Thread.Resolved
		out.Replies = each(f.Thread.Comments[1:], func(c model.Comment) Reply {
			return Reply{Author: orNull(c.Author), Body: post.Visible(c.Body), URL: c.URL, CreatedAt: c.CreatedAt}
		})
	}
	for _, r := range f.LocalReplies {
		author := cmp.Or(r.Agent, "you")
		out.Replies = append(out.Replies, Reply{Author: &author, Body: r.Body, CreatedAt: r.CreatedAt, Local: true, Claim: r.Claim})
	}
	return out
}

// An Action is a reply to a finding's thread, or a change of its state, that is
// proposed or queued.
type Action struct {
	Finding  string           `json:"finding"`
	Kind     model.ActionKind `json:"kind"`
	Body     *string          `json:"body"`
	Decision model.Decision   `json:"decision"`
}

func newAction(a model.Action) Action {
	return Action{a.FindingID, a.Kind, orNull(a.Body), a.Decision}
}
