package fakegithub

import (
	"net/http"
	"slices"
	"strings"
)

const userPrefix = "U_"

// Requested lists who is asked for a review now.
func (p *PullRequest) Requested() []string {
	defer p.s.lock()()
	return slices.Clone(p.requested)
}

// requestReviews replaces those who are asked, unless it is told to make a union.
func (c *call) requestReviews(input arguments) any {
	it, ok := c.find("PR", input.text("pullRequestId"))
	if !ok {
		return noNode(input.text("pullRequestId"))
	}
	var requested []string
	if input["union"] == true {
		requested = slices.Clone(it.pr.requested)
	}
	for _, id := range input.list("userIds") {
		login, isUser := strings.CutPrefix(id.(string), userPrefix)
		switch {
		case !isUser:
			return noNode(login)
		case login == it.pr.proposal.Author:
			return unprocessable("Review cannot be requested from pull request author.")
		case !slices.Contains(requested, login):
			requested = append(requested, login)
		}
	}
	it.pr.requested = requested
	it.pr.updated = c.now()
	return object{}
}

// GrantWrite lets someone push to the repository.
func (r *Repository) GrantWrite(login string) {
	defer r.s.lock()()
	r.writers = append(r.writers, login)
}

func (r *Repository) servePermission(w http.ResponseWriter, login string) {
	permission := "read"
	if slices.Contains(r.writers, login) {
		permission = "write"
	}
	writeJSON(w, http.StatusOK, object{"permission": permission, "role_name": permission})
}
