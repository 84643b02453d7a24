package fakeazure

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
)

type reviewer struct {
	login             string
	vote              int
	required, flagged bool
}

func (pr *PullRequest) reviewer(login string) *reviewer {
	return find(pr.reviewers, func(r *reviewer) bool { return r.login == login })
}

func (pr *PullRequest) addReviewer(login string) *reviewer {
	if pr.reviewer(login) == nil {
		pr.s.identity(login)
		pr.reviewers = append(pr.reviewers, &reviewer{login: login})
	}
	return pr.reviewer(login)
}

// RequestReview adds a reviewer.
func (pr *PullRequest) RequestReview(login string, required bool) {
	defer pr.s.lock()()
	pr.addReviewer(login).required = required
}

// Vote is 10, 5, 0, -5 or -10. It outlasts a push.
func (pr *PullRequest) Vote(login string, vote int) {
	defer pr.s.lock()()
	pr.vote(login, vote)
}

// VoteOf is 0 for someone who has not voted.
func (pr *PullRequest) VoteOf(login string) int {
	defer pr.s.lock()()
	if r := pr.reviewer(login); r != nil {
		return r.vote
	}
	return 0
}

func (pr *PullRequest) vote(login string, vote int) {
	r := pr.addReviewer(login)
	if r.vote != vote {
		r.vote = vote
		r.flagged = false
		pr.announce(fmt.Sprintf("A Person voted %d", vote), object{
			"CodeReviewThreadType": "VoteUpdate", "CodeReviewVotedByTfId": guid("user " + login), "CodeReviewVoteResult": strconv.Itoa(vote),
		})
	}
}

func (pr *PullRequest) reviewerNode(r *reviewer) object {
	node := pr.s.identity(r.login)
	node["vote"] = r.vote
	node["isFlagged"] = r.flagged
	node["isRequired"] = r.required
	return node
}

// putReviewer replaces the entry, so a required reviewer who only votes becomes optional.
func (c *call) putReviewer() {
	var entry struct {
		Vote       int
		IsRequired bool
	}
	c.decode(&entry)
	login, known := c.logins[c.values["reviewerId"]]
	switch {
	case !known || !slices.Contains([]int{10, 5, 0, -5, -10}, entry.Vote):
		c.refuse(http.StatusBadRequest, "Invalid argument value.")
	case login != c.login && entry.Vote != 0:
		c.refuse(http.StatusBadRequest, "TF401186: You cannot record a vote for someone else.")
	case c.pr.details.Status != "active" || (c.pr.details.Draft && entry.Vote != 0):
		c.refuse(http.StatusBadRequest, "TF401181: The pull request cannot be edited due to its state.")
	default:
		c.pr.vote(login, entry.Vote)
		c.pr.reviewer(login).required = entry.IsRequired
		c.reply(c.pr.reviewerNode(c.pr.reviewer(login)))
	}
}

func (c *call) flagReviewer() {
	var entry struct{ IsFlagged bool }
	c.decode(&entry)
	r := c.pr.reviewer(c.logins[c.values["reviewerId"]])
	if r == nil {
		c.refuse(http.StatusNotFound, "The requested reviewer was not found.")
		return
	}
	r.flagged = entry.IsFlagged
	c.reply(c.pr.reviewerNode(r))
}
