// Package watch says what changed between two lists of the user's pull
// requests, and whose turn it is on each. It does no I/O.
package watch

import (
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/model"
)

// A Kind is a sort of event. Settings and JSON use these names.
type Kind string

// The kinds of event.
const (
	ChangesRequested Kind = "changes_requested"
	ChecksFailing    Kind = "checks_failing"
	ReviewRequested  Kind = "review_requested"
	Pushed           Kind = "pushed"
	Commented        Kind = "commented"
	Replied          Kind = "replied"
	Approved         Kind = "approved"
	ChecksPassing    Kind = "checks_passing"
)

// Phrase says what happened, for a person.
func (k Kind) Phrase() string {
	return map[Kind]string{
		ChangesRequested: "changes were requested",
		ChecksFailing:    "checks are failing",
		ReviewRequested:  "your review is requested",
		Pushed:           "pushed since your review",
		Commented:        "there is a new comment",
		Replied:          "there is a reply",
		Approved:         "it was approved",
		ChecksPassing:    "checks are passing",
	}[k]
}

// An Event is one piece of news about a pull request.
type Event struct {
	Kind Kind
	model.Listing
}

// A Memory is what the polls so far have shown. The zero value has seen none.
// A poll that failed must not be given to it.
type Memory struct {
	seen map[model.PullRequestRef]lastSeen
}

// A lastSeen is what the polls have shown of one pull request.
type lastSeen struct {
	head, review string
	requested    bool
	// failedHead is forgotten only when checks pass, so a re-run is no news.
	failedHead string
	// passedHead is likewise forgotten only when they fail.
	passedHead string
	objections []string

	commentedAt, repliedAt, approvedAt time.Time
}

// Observe takes in a poll and returns its news. The first has none.
func (m *Memory) Observe(listings []model.Listing) []Event {
	first := m.seen == nil
	before := m.seen
	m.seen = make(map[model.PullRequestRef]lastSeen, len(before))
	// Search sometimes misses a pull request, and its return is no news. But
	// being missing is all that shows a request for review to have ended.
	for ref, last := range before {
		last.requested = false
		m.seen[ref] = last
	}
	var events []Event
	for _, l := range listings {
		last := before[l.Ref]
		m.seen[l.Ref] = last.updated(l)
		if first {
			continue
		}
		for _, kind := range last.events(l) {
			events = append(events, Event{kind, l})
		}
	}
	return events
}

func (s lastSeen) events(l model.Listing) []Kind {
	var kinds []Kind
	if l.Mine && len(s.newObjections(l)) > 0 {
		kinds = append(kinds, ChangesRequested)
	}
	if l.Mine && l.Checks == model.CheckFailed && l.Head != s.failedHead {
		kinds = append(kinds, ChecksFailing)
	}
	if l.Requested && !s.requested {
		kinds = append(kinds, ReviewRequested)
	}
	// A force-push can re-point an old review at the new head, so only a new
	// review's commit shows that the user has seen it.
	reviewedHead := l.Review.ID != s.review && l.Review.Commit == l.Head
	isReviewer := !l.Mine && l.Review.ID != ""
	if isReviewer && l.Head != s.head && !reviewedHead {
		kinds = append(kinds, Pushed)
	}
	return append(kinds, s.feedback(l)...)
}

// feedback is the news that asks for nothing to be mended.
func (s lastSeen) feedback(l model.Listing) []Kind {
	var kinds []Kind
	if l.CommentedAt.After(s.commentedAt) {
		kinds = append(kinds, Commented)
	}
	if repliedAt(l).After(s.repliedAt) {
		kinds = append(kinds, Replied)
	}
	if l.ApprovedAt.After(s.approvedAt) {
		kinds = append(kinds, Approved)
	}
	if l.Mine && l.Checks == model.CheckPassed && l.Head != s.passedHead {
		kinds = append(kinds, ChecksPassing)
	}
	return kinds
}

// repliedAt is, for a reviewer, when the author last answered their review.
func repliedAt(l model.Listing) time.Time {
	isReviewer := !l.Mine && l.Review.ID != ""
	if isReviewer && l.AnsweredAt.After(l.Review.SubmittedAt) {
		return l.AnsweredAt
	}
	return l.RepliedAt
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (s lastSeen) newObjections(l model.Listing) []string {
	return slices.DeleteFunc(slices.Clone(l.Objections), func(id string) bool { return slices.Contains(s.objections, id) })
}

func (s lastSeen) updated(l model.Listing) lastSeen {
	s.head = l.Head
	s.review = l.Review.ID
	s.requested = l.Requested
	s.objections = slices.Concat(s.objections, s.newObjections(l))
	s.commentedAt = later(s.commentedAt, l.CommentedAt)
	s.repliedAt = later(s.repliedAt, repliedAt(l))
	s.approvedAt = later(s.approvedAt, l.ApprovedAt)
	switch l.Checks {
	case model.CheckFailed:
		s.passedHead = ""
		s.failedHead = l.Head
	case model.CheckPassed:
		s.failedHead = ""
		s.passedHead = l.Head
	}
	return s
}

const longestBackOff = 15 * time.Minute

// Pause is how long to wait before the next poll, after so many failures in a row.
func Pause(interval time.Duration, failures int) time.Duration {
	pause := interval
	for range failures {
		pause = max(min(2*pause, longestBackOff), interval)
	}
	return pause
}
