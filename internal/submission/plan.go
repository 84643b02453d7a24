package submission

import (
	"errors"
	"reflect"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Plan is everything that a submit would write, to the byte, except that the
// summary gains links to the new threads once those exist. Its JSON is the
// output of "submit --dry-run".
type Plan struct {
	PullRequest string `json:"pull_request"`
	Head        string `json:"head"`
	Round       int    `json:"round"`

	Score   int           `json:"score"`
	Verdict model.Verdict `json:"verdict"`

	// Review says whether a review is made. The next six fields are its parts.
	Review   bool        `json:"review"`
	Event    model.Event `json:"event"`
	Body     string      `json:"body"`
	InBody   []string    `json:"in_body"` // the IDs of the findings that Body holds
	Comments []Comment   `json:"comments"`
	Replies  []Update    `json:"replies"`
	// Included holds the comments that the user left pending in the browser.
	Included []string `json:"included"`

	Updates []Update `json:"updates"`
	Summary *Summary `json:"summary"`
	// Messages are the general comments and the reactions.
	Messages []Message `json:"messages"`
	// ReviewRequests ask earlier reviewers to review again, once the rest is there.
	ReviewRequests []ReviewRequest `json:"review_requests"`
	// Deletions are stray drafts and comments to take away.
	Deletions []Deletion `json:"deletions"`

	// Notes say where the plan differs from what was asked.
	Notes []Note `json:"notes"`
	// Held is what was accepted and stays pending.
	Held []Note `json:"held"`
	// Unread holds the answers that actions are waiting on.
	Unread []Answer `json:"unread"`
	// Closable holds, for an approval, the user's open findings whose threads are resolved.
	Closable []Note `json:"closable"`
	// Obstacle, if not nil, stops the whole submit.
	Obstacle *Obstacle `json:"obstacle"`

	// Done and Dropped hold the UIDs of actions that need no write: those that the
	// host already shows, and those that it never can.
	Done, Dropped []string `json:"-"`

	// BodyPosted says that the user's last review already has the queue's body.
	BodyPosted bool `json:"-"`

	// Plain says that the user's comments go with no summary, score or round.
	Plain bool `json:"-"`

	draft *draft // the pending review to continue, if any

	oneReview bool // as in the host's strategy
	// posted is the review's body, if the host takes it apart from the rest and has it.
	posted *review
	// votes says that Event is still to be given, as a write of its own.
	votes bool
}

// Empty reports whether the plan writes nothing.
func (p Plan) Empty() bool {
	return !p.Review && p.Summary == nil && len(p.Updates)+len(p.Deletions)+len(p.Messages)+len(p.ReviewRequests) == 0
}

// publishes reports whether comments, replies or the body are left to write.
func (p Plan) publishes() bool {
	if p.posted == nil {
		return p.Review
	}
	return len(p.Comments)+len(p.Replies)+len(p.InBody)+len(p.Included) > 0
}

// SendsSame reports whether two plans write the same.
func (p Plan) SendsSame(other Plan) bool {
	writes := func(p Plan) []any {
		return []any{p.Head, p.Review, p.Event, p.Body, p.Comments, p.Replies, p.Updates, p.Summary, p.Deletions, p.Included, p.Messages, p.ReviewRequests}
	}
	return reflect.DeepEqual(writes(p), writes(other))
}

// A Comment opens a thread. Line is nil for a comment on the whole file.
type Comment struct {
	FindingID string     `json:"id"`
	Path      string     `json:"path"`
	Side      model.Side `json:"side"`
	StartLine *int       `json:"start_line"`
	Line      *int       `json:"line"`
	Body      string     `json:"body"`

	uid string
	// located has what some hosts need to find the lines.
	located forge.NewThread
}

// Anchor is where the comment goes.
func (c Comment) Anchor() model.Anchor {
	a := model.Anchor{Path: c.Path, Side: c.Side}
	if c.Line != nil {
		a.Line = *c.Line
	}
	if c.StartLine != nil {
		a.StartLine = *c.StartLine
	}
	return a
}

// An Update is a write to an existing thread.
type Update struct {
	FindingID string           `json:"id"`
	Kind      model.ActionKind `json:"kind"`
	Where     string           `json:"where"`
	ThreadURL string           `json:"thread_url"`
	Body      string           `json:"body,omitempty"`

	uid    string
	target string          // the host's id of the thread, or of the comment or review to rewrite
	inBody bool            // the target is a review
	status model.Status    // the finding's
	place  forge.NewThread // where the thread was written
}

// A Summary is the new text of the summary comment.
type Summary struct {
	// URL is that of the comment to rewrite, and is empty for a new one.
	URL  string `json:"url"`
	Body string `json:"body"`
	// Holds lists the IDs of findings that are first posted in it.
	Holds []string `json:"holds"`

	id string
}

// A Deletion takes a pending review or a comment off the host.
type Deletion struct {
	What string `json:"what"`
	URL  string `json:"url"`
	// Body is what a draft says, so that the user knows what they give up.
	Body string `json:"body,omitempty"`

	id   string
	kind deletionKind
}

type deletionKind int

const (
	generalComment deletionKind = iota
	threadComment
	draftReview
)

func (d Deletion) isDraft() bool { return d.kind == draftReview }

// A Note is one sentence about a finding or, with no ID, about the whole review.
type Note struct {
	FindingID string `json:"id,omitempty"`
	Where     string `json:"where,omitempty"`
	Text      string `json:"text"`
}

func (n Note) String() string {
	if n.FindingID == "" {
		return n.Text
	}
	return n.FindingID + " (" + n.Where + "): " + n.Text
}

// An Answer is a comment that the user has not read yet.
type Answer struct {
	FindingID string `json:"id"`
	Where     string `json:"where"`
	Author    string `json:"author"`
	Body      string `json:"body"`
	CommentID string `json:"-"`
}

// An ObstacleKind says what stops a submit.
type ObstacleKind string

// The kinds of obstacle.
const (
	HeadMoved      ObstacleKind = "head_moved"
	OwnPullRequest ObstacleKind = "own_pull_request"
	Closed         ObstacleKind = "closed"
	OtherDraft     ObstacleKind = "other_draft"
	ReadOnly       ObstacleKind = "read_only"
	// Changed says that the pending review is no longer what was previewed.
	Changed ObstacleKind = "changed"
)

// An Obstacle is a reason to send nothing that the user can do something about.
type Obstacle struct {
	Kind    ObstacleKind `json:"kind"`
	Message string       `json:"message"`
}

// Refused reports whether a submit ended because it may not go as asked, so that
// asking the same again would not help.
func Refused(err error) bool { return errors.As(err, new(*Obstacle)) || isRefusal(err) }

func (o *Obstacle) Error() string {
	return "review not sent: " + o.Message + "; your pending review is saved"
}
