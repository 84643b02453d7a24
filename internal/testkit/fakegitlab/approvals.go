package fakegitlab

import (
	"net/http"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

type reviewer struct {
	login string
	// state is unreviewed, review_started, reviewed, requested_changes, approved or unapproved.
	state string
}

// RequestReview makes someone a reviewer who has yet to review.
func (m *MergeRequest) RequestReview(login string) {
	defer m.s.lock()()
	m.requestReview(m.proposal.Author, login)
}

// Approve approves in the browser.
func (m *MergeRequest) Approve(login string) {
	defer m.s.lock()()
	m.approve(login)
}

// RequestChanges does so in the browser, which makes that person a reviewer.
func (m *MergeRequest) RequestChanges(login string) {
	defer m.s.lock()()
	if m.reviewer(login) == nil {
		m.requestReview(login, login)
	}
	m.requestChanges(login)
}

// Approvers lists those who approve now.
func (m *MergeRequest) Approvers() []string {
	defer m.s.lock()()
	return slices.Clone(m.approvers)
}

// ReviewState is empty for someone who is no reviewer.
func (m *MergeRequest) ReviewState(login string) string {
	defer m.s.lock()()
	if r := m.reviewer(login); r != nil {
		return r.state
	}
	return ""
}

func (m *MergeRequest) reviewer(login string) *reviewer {
	for _, r := range m.reviewers {
		if r.login == login {
			return r
		}
	}
	return nil
}

func (m *MergeRequest) setReviewState(login, state string) {
	if r := m.reviewer(login); r != nil {
		r.state = state
	}
}

// noteReviewState leaves an approval standing.
func (m *MergeRequest) noteReviewState(login, state string) {
	if !slices.Contains(m.approvers, login) {
		m.setReviewState(login, state)
	}
}

func (m *MergeRequest) requestReview(by, login string) {
	if m.reviewer(login) == nil {
		m.reviewers = append(m.reviewers, &reviewer{login: login})
	}
	m.dropApproval(login)
	m.setReviewState(login, "unreviewed")
	m.systemNote(by, "requested review from @"+login)
}

func (m *MergeRequest) approve(login string) {
	m.approvers = append(m.approvers, login)
	m.setReviewState(login, "approved")
	m.systemNote(login, "approved this merge request")
}

func (m *MergeRequest) dropApproval(login string) {
	m.approvers = fakehost.Filter(m.approvers, func(other string) bool { return other != login })
}

func (m *MergeRequest) requestChanges(login string) {
	if m.s.rules.Free {
		m.noteReviewState(login, "reviewed")
		return
	}
	m.dropApproval(login)
	m.setReviewState(login, "requested_changes")
	m.systemNote(login, "requested changes")
}

func (c *call) listReviewers() {
	c.reply(http.StatusOK, fakehost.Objects(c.mr.reviewers, func(r *reviewer) object { return object{"user": c.user(r.login), "state": r.state} }))
}

// approvals says approved where none is required, with no approver at all.
func (c *call) approvals() object {
	return object{
		"approved":    len(c.mr.approvers) >= c.project.settings.Approvals,
		"approved_by": fakehost.Objects(c.mr.approvers, func(login string) object { return object{"user": c.user(login)} }),

		"user_has_approved": slices.Contains(c.mr.approvers, c.login),
		"user_can_approve":  c.mayApprove(),
	}
}

func (c *call) mayApprove() bool {
	forbiddenAsAuthor := c.login == c.mr.proposal.Author && !c.project.settings.AuthorMayApprove
	eligible := c.access == Developer && !forbiddenAsAuthor
	return eligible && c.mr.state != "merged" && !slices.Contains(c.mr.approvers, c.login)
}

// approve refuses with a 401, a second approval too.
func (c *call) approve() {
	var input struct{ SHA string }
	c.decode(&input)
	switch {
	case input.SHA != "" && input.SHA != c.mr.latest().head:
		c.refuse(http.StatusConflict, "SHA does not match HEAD of source branch: "+c.mr.latest().head)
	case !c.mayApprove():
		c.refuse(http.StatusUnauthorized, "401 Unauthorized")
	default:
		c.mr.approve(c.login)
		c.reply(http.StatusCreated, c.approvals())
	}
}

func (c *call) unapprove() {
	if !slices.Contains(c.mr.approvers, c.login) {
		c.notFound()
		return
	}
	c.mr.dropApproval(c.login)
	c.mr.setReviewState(c.login, "unapproved")
	c.mr.systemNote(c.login, "unapproved this merge request")
	c.reply(http.StatusCreated, c.approvals())
}
