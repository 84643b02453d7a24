package watch

import (
	"time"

	"github.com/gh-grippy/gh-grippy/model"
)

// A Group says whose turn it is on a pull request. JSON uses these names.
type Group string

// The groups.
const (
	Requested Group = "review_requested"
	Updated   Group = "updated"
	Unsent    Group = "unsent"
	NeedsWork Group = "needs_work"
	Waiting   Group = "waiting"
)

// Groups lists the groups, the most pressing first.
func Groups() []Group { return []Group{Requested, Updated, Unsent, NeedsWork, Waiting} }

// Heading names the group for a person.
func (g Group) Heading() string {
	return map[Group]string{
		Requested: "Review requested",
		Updated:   "Pushed or answered since your review",
		Unsent:    "Pending, not yet sent",
		NeedsWork: "Yours, needing work",
		Waiting:   "Waiting on others",
	}[g]
}

// Work is what the user has done on a pull request.
type Work struct {
	// ReviewedHead and ReviewedAt are zero if the user has not reviewed it.
	ReviewedHead string
	ReviewedAt   time.Time
	Unsent       bool
}

// Turn returns the first group that fits, and a word or two on why where the
// group does not say it all.
func Turn(l model.Listing, work Work) (group Group, why string) {
	reviewed := !l.Mine && work.ReviewedHead != ""
	switch {
	case l.Requested && reviewed:
		return Requested, "asked again"
	case l.Requested:
		return Requested, ""
	case reviewed && l.Head != work.ReviewedHead:
		return Updated, "pushed"
	case reviewed && l.AnsweredAt.After(work.ReviewedAt):
		return Updated, "answered"
	case work.Unsent:
		return Unsent, ""
	case l.Mine && len(l.Objections) > 0:
		return NeedsWork, "changes requested"
	case l.Mine && l.Checks == model.CheckFailed:
		return NeedsWork, "checks failing"
	case l.Mine && l.Approved:
		return Waiting, "approved"
	}
	return Waiting, ""
}
