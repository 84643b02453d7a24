package model

// A Posting records that a finding reached the code host.
type Posting struct {
	// CommentID is the host's id of the comment that opens its thread, and is
	// empty when the finding went into the summary or the review's body.
	CommentID string `json:"comment_id,omitempty"`
	URL       string `json:"url,omitempty"`
	Round     int    `json:"round"`
	// Head is the commit that it was posted on.
	Head string `json:"head,omitempty"`
	// InSummary is set when the summary holds the only copy of its text.
	InSummary bool `json:"in_summary,omitempty"`
	// Plain is set when it went as the user's words alone, with no footer or round.
	Plain bool `json:"plain,omitempty"`
}

// An Event is what a review says of the change as a whole, named as GitHub
// names it.
type Event string

// The events.
const (
	EventComment        Event = "COMMENT"
	EventApprove        Event = "APPROVE"
	EventRequestChanges Event = "REQUEST_CHANGES"
)

// An ActionKind is something that can be done to an existing thread.
type ActionKind string

// The kinds of action.
const (
	Reply   ActionKind = "reply"
	Resolve ActionKind = "resolve"
	Reopen  ActionKind = "reopen"
	// Badge rewrites our comment in place to show Status and Round.
	Badge ActionKind = "badge"
	// Rewrite sends the finding's current wording to our posted comment.
	Rewrite ActionKind = "rewrite"
)

// An Action is a write to a finding's thread, queued for the next submit.
type Action struct {
	UID       string     `json:"-"` // random; a reply's marker carries it
	FindingID string     `json:"-"`
	Kind      ActionKind `json:"kind"`
	Body      string     `json:"body,omitempty"`
	Status    Status     `json:"status,omitempty"` // what a planned action reports
	Round     int        `json:"round"`

	// Occasion is empty for the user's own actions. For planned ones it names
	// the news behind them, so that the same news is never planned twice.
	Occasion string `json:"occasion,omitempty"`
	// Only an Accepted action is sent.
	Decision Decision `json:"decision"`
	Sent     bool     `json:"sent,omitempty"`
}
