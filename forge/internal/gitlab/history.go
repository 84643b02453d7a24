package gitlab

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gh-grippy/gh-grippy/model"
)

// The states of a review.
const (
	commented        = "COMMENTED"
	approved         = "APPROVED"
	changesRequested = "CHANGES_REQUESTED"
)

// An event is one of GitLab's own notes, which are in English whatever the user's language.
type event struct {
	number      int64
	login, text string
	at          time.Time
}

// A history is all that GitLab tells of when a verdict was given, and of what commit.
type history struct {
	// events are oldest first.
	events []event
	head   string
}

func (r *reading) history() history {
	h := history{head: r.mr.DiffRefs.HeadSHA}
	for _, d := range r.discussions {
		for _, n := range d.Notes {
			if n.System {
				h.events = append(h.events, event{n.ID, n.Author.Username, n.Body, n.CreatedAt})
			}
		}
	}
	slices.SortStableFunc(h.events, func(a, b event) int { return a.at.Compare(b.at) })
	return h
}

// previousHead matches the link that ends the note on a push.
var previousHead = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^added \d+ commit.*start_sha=([0-9a-f]{40,64})\)\s*$`)
})

// headAt goes by the first push after a time.
func (h history) headAt(at time.Time) string {
	for _, e := range h.events {
		if !e.at.After(at) {
			continue
		}
		if match := previousHead().FindStringSubmatch(e.text); match != nil {
			return match[1]
		}
	}
	return h.head
}

// last is the zero event if none matches.
func (h history) last(matches func(event) bool) event {
	for _, e := range slices.Backward(h.events) {
		if matches(e) {
			return e
		}
	}
	return event{}
}

// verdict is when someone last approved, or requested changes.
func (h history) verdict(login, state string) event {
	text := map[string]string{approved: "approved this merge request", changesRequested: "requested changes"}[state]
	return h.last(func(e event) bool { return e.login == login && e.text == text })
}

// askedAt is when someone was last asked for a review.
func (h history) askedAt(login string) time.Time {
	return h.last(func(e event) bool {
		asked, _, _ := strings.Cut(e.text, "removed review request")
		words := strings.FieldsFunc(asked, func(r rune) bool { return r == ' ' || r == ',' })
		return strings.HasPrefix(e.text, "requested review from") && slices.Contains(words, "@"+login)
	}).at
}

// review makes one of a comment.
func (h history) review(c model.Comment, state string) model.Review {
	r := model.Review{Comment: c, State: state, Commit: h.headAt(c.CreatedAt), SubmittedAt: c.CreatedAt}
	if !c.Bot {
		r.ReviewerID = c.Author
	}
	return r
}

// awaitsReview reads a reviewer's state. A review with no drafts in it leaves that
// as it was, so the time of their last review counts too.
func (h history) awaitsReview(login, state string, reviewedAt time.Time) bool {
	unfinished := strings.EqualFold(state, "unreviewed") || strings.EqualFold(state, "review_started")
	return unfinished && !reviewedAt.After(h.askedAt(login))
}
