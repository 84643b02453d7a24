package model

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"
	"unicode"
)

// A Source says who made a finding.
type Source string

// The sources.
const (
	FromHuman  Source = "human"
	FromModel  Source = "model"
	FromCheck  Source = "check"
	FromImport Source = "import"
	FromThread Source = "thread" // a thread begun elsewhere
	FromAgent  Source = "agent"  // a coding agent, which Origin names
)

// A Severity says how much a finding matters. A plain comment has none.
type Severity string

// The severities.
const (
	Critical Severity = "critical"
	High     Severity = "high"
	Medium   Severity = "medium"
	Low      Severity = "low"
)

// Rank orders severities, from 0 for none to 4 for Critical.
func (s Severity) Rank() int {
	return slices.Index([]Severity{Low, Medium, High, Critical}, s) + 1
}

// A Decision is what the user made of a finding or of a planned action.
type Decision string

// The decisions.
const (
	Proposed Decision = "proposed"
	Accepted Decision = "accepted"
	Rejected Decision = "rejected"
)

// Wording is the part of a finding that the user can rewrite.
type Wording struct {
	Title string `json:"title,omitempty"`
	Body  string `json:"body,omitempty"`
	// Suggestion replaces the anchored lines. Nil is no suggestion; the empty
	// string removes them.
	Suggestion *string `json:"suggestion,omitempty"`
}

// Equal reports whether two wordings say the same.
func (w Wording) Equal(other Wording) bool {
	if w.Title != other.Title || w.Body != other.Body || (w.Suggestion == nil) != (other.Suggestion == nil) {
		return false
	}
	return w.Suggestion == nil || *w.Suggestion == *other.Suggestion
}

// A Version is a wording that an edit replaced.
type Version struct {
	Wording
	// Conflict is set when whoever replaced it had never seen it.
	Conflict bool `json:"conflict,omitempty"`
}

// A Lookup is one thing that the model read before it made a finding.
type Lookup struct {
	What string `json:"what"`
	Why  string `json:"why,omitempty"`
}

// A Finding is any remark on a change, as one view of its record sees it.
type Finding struct {
	ID  string `json:"-"` // short, and unique in one store
	UID string `json:"-"` // random, and the same on every machine

	Source Source `json:"source"`
	// Origin names the model, check, linter or person behind Source.
	Origin string `json:"origin,omitempty"`
	// Rule is the check's or linter's own name for this kind of problem.
	Rule      string    `json:"rule,omitempty"`
	CreatedAt time.Time `json:"created_at"`

	Wording
	Versions []Version `json:"versions,omitempty"` // oldest first
	Severity Severity  `json:"severity,omitempty"`
	Category string    `json:"category,omitempty"`
	Verb     string    `json:"verb,omitempty"`

	// Confidence runs from 0 to 1, and is nil when nothing has judged it.
	Confidence *float64 `json:"confidence,omitempty"`
	// Folded says why the finding starts folded, if it does.
	Folded  string   `json:"folded,omitempty"`
	Lookups []Lookup `json:"lookups,omitempty"`
	// Sensitive marks lines that hold a secret and must never be quoted.
	Sensitive bool `json:"sensitive,omitempty"`
	// SecretSum tells one secret that a check found from another in its place.
	SecretSum string `json:"secret_sum,omitempty"`
	// Undoes is the ID of a finding whose fix this one would take back.
	Undoes string `json:"undoes,omitempty"`
	// Repeats is the ID of an existing thread that already says this, or the URL
	// of a review or summary that does.
	Repeats string `json:"repeats,omitempty"`

	Decision Decision `json:"decision"`
	Reason   string   `json:"reason,omitempty"` // for a rejection
	// TouchedAt is when the user last decided, edited or marked it.
	TouchedAt time.Time `json:"touched_at,omitzero"`
	// Private marks a finding accepted in a local view only. On the pull
	// request it reads as Proposed until it is accepted there too.
	Private bool `json:"private,omitempty"`

	Posting *Posting `json:"posting,omitempty"`
	Thread  *Thread  `json:"thread,omitempty"`
	// Waiver is set while a maintainer has waived it on its thread.
	Waiver *Waiver `json:"waiver,omitempty"`
	// LocalReplies are between the user and their agents, oldest first. They are
	// never posted.
	LocalReplies []LocalReply `json:"local_replies,omitempty"`

	Tracking `json:"-"`
}

// Open reports whether the finding is not rejected, waived or closed.
func (f Finding) Open() bool { return f.Decision != Rejected && f.Waiver == nil && !f.Status.Closed() }

// Posted reports whether the finding is on the code host for others to read.
func (f Finding) Posted() bool { return f.Posting != nil || f.Source == FromThread }

// Pending reports whether the finding waits in the pending review. What the user
// wrote for others still does when its lines are deleted, unless they closed it.
func (f Finding) Pending() bool {
	if f.Decision != Accepted || f.Posted() || f.Repeats != "" {
		return false
	}
	writtenForOthers := f.Source == FromHuman && !f.Private
	userClosed := f.Marked != nil && f.Marked.Status.Closed()
	outlivesCode := f.Status == Obsolete && writtenForOthers && !userClosed
	return !f.Status.Closed() || outlivesCode
}

// Headline is the title or, for a plain comment, the first line of its body.
func (f Finding) Headline() string {
	if f.Title != "" {
		return f.Title
	}
	first, _, _ := strings.Cut(strings.TrimSpace(f.Body), "\n")
	return strings.TrimSpace(first)
}

// Summary is the headline, or else what a finding with no words suggests.
func (f Finding) Summary() string {
	switch headline := f.Headline(); {
	case headline != "" || f.Suggestion == nil:
		return headline
	case *f.Suggestion == "":
		return "Remove these lines"
	}
	return "Suggested change"
}

// Fingerprint digests the path, category and normalised headline. Two findings
// may share one.
func (f Finding) Fingerprint() string {
	words := strings.FieldsFunc(strings.ToLower(f.Headline()), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	sum := sha256.Sum256([]byte(f.Anchor.Path + "\x00" + f.Category + "\x00" + strings.Join(words, " ")))
	return hex.EncodeToString(sum[:6])
}

// URL is where the finding can be read on the code host, or empty.
func (f Finding) URL() string {
	switch {
	case f.Thread != nil:
		return f.Thread.URL
	case f.Posting != nil:
		return f.Posting.URL
	}
	return ""
}
