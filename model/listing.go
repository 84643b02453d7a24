package model

import (
	"slices"
	"time"
)

// A Listing is the little that a list says of an open pull request.
type Listing struct {
	Ref    PullRequestRef `json:"ref"`
	URL    string         `json:"url"`
	Title  string         `json:"title"`
	Author string         `json:"author"`
	Mine   bool           `json:"mine,omitempty"`
	Draft  bool           `json:"draft,omitempty"`

	Head       string `json:"head"`
	HeadBranch string `json:"head_branch"`
	// HeadRepository is nil when the fork was deleted.
	HeadRepository *Repository `json:"head_repository,omitempty"`
	// Stack is whole if it is Native. Otherwise it reaches only one step down.
	Stack Stack `json:"stack,omitzero"`

	ChangedFiles int       `json:"changed_files"`
	Additions    int       `json:"additions"`
	Deletions    int       `json:"deletions"`
	UpdatedAt    time.Time `json:"updated_at"`

	// Requested is set while the user, or a team of theirs, is asked to review.
	Requested bool `json:"requested,omitempty"`
	// Review is the last that the user submitted, and has no ID if there is none.
	Review Review `json:"review,omitzero"`
	// AnsweredAt is when the author last wrote a comment or a reply.
	AnsweredAt time.Time `json:"answered_at,omitzero"`

	Checks CheckState `json:"checks,omitempty"`
	// The rest is known only of the user's own pull requests.
	FailedChecks []string `json:"failed_checks,omitempty"`
	Approved     bool     `json:"approved,omitempty"`
	// Objections holds the IDs of the reviews that still ask for changes.
	Objections []string `json:"objections,omitempty"`
	// These say when someone else last commented, replied in a thread and approved.
	CommentedAt time.Time `json:"commented_at,omitzero"`
	RepliedAt   time.Time `json:"replied_at,omitzero"`
	ApprovedAt  time.Time `json:"approved_at,omitzero"`
}

// Listing is a pull request's own line in a list. It does not say what only a
// search can: whether a review is requested.
func (p PullRequest) Listing() Listing {
	l := Listing{
		Ref: p.Ref, URL: p.URL, Title: p.Title, Author: p.Author, Mine: p.Mine, Draft: p.Draft,
		Head: p.Head, HeadBranch: p.HeadBranch, HeadRepository: p.HeadRepository,
		ChangedFiles: p.ChangedFiles, Additions: p.Additions, Deletions: p.Deletions, UpdatedAt: p.FetchedAt,
	}
	if p.Standing != nil {
		l.Stack = p.Standing.Stack
	}
	for _, state := range []CheckState{CheckPassed, CheckPending, CheckFailed} {
		if slices.ContainsFunc(p.Checks, func(c Check) bool { return c.State == state }) {
			l.Checks = state
		}
	}
	return l
}
