package fakegitlab

import (
	"net/http"
	"slices"
	"strings"
)

// mergeStatus is detailed_merge_status, which names only the first obstacle.
func (m *MergeRequest) mergeStatus() string {
	settings := m.Project.settings
	tip := m.Project.git.Tip(m.proposal.Base)
	pipeline := m.headPipeline().status()
	behind := m.state == "opened" && m.Project.git.MergeBase(tip, m.latest().head) != tip
	switch {
	case m.state != "opened":
		return "not_open"
	case m.proposal.Draft:
		return "draft_status"
	case behind && m.mergedTree() == "":
		return "conflict"
	case slices.ContainsFunc(m.reviewers, func(r *reviewer) bool { return r.state == "requested_changes" }):
		return "requested_changes"
	case settings.MustResolve && slices.ContainsFunc(m.discussions, func(d *Discussion) bool { return !d.Individual && d.ResolvedBy == "" }):
		return "discussions_not_resolved"
	case len(m.approvers) < settings.Approvals:
		return "not_approved"
	case behind && settings.MergeMethod != "":
		return "need_rebase"
	case settings.MustPass && pipeline == "running":
		return "ci_still_running"
	case settings.MustPass && pipeline != "success":
		return "ci_must_pass"
	}
	return "mergeable"
}

// mergedTree is empty for a conflict.
func (m *MergeRequest) mergedTree() string {
	tree, _ := m.Project.git.TryGit("", "merge-tree", "--write-tree", m.Project.git.Tip(m.proposal.Base), m.latest().head)
	return strings.TrimSpace(tree)
}

// merge refuses one who may not with a 401.
func (c *call) merge() {
	var input struct {
		SHA          string
		Squash       bool
		Auto         bool `json:"auto_merge"`
		WhenSucceeds bool `json:"merge_when_pipeline_succeeds"`
	}
	c.decode(&input)
	m := c.mr
	auto := input.Auto || input.WhenSucceeds
	switch {
	case c.access != Developer:
		c.refuse(http.StatusUnauthorized, "401 Unauthorized")
	case input.SHA != "" && input.SHA != m.latest().head:
		c.refuse(http.StatusConflict, "SHA does not match HEAD of source branch: "+m.latest().head)
	case auto && m.headPipeline().status() == "running":
		m.autoMerge = true
		m.squash = input.Squash
		c.getMergeRequest()
	case m.mergeStatus() != "mergeable":
		c.refuse(http.StatusMethodNotAllowed, "405 Method Not Allowed")
	default:
		m.squash = input.Squash
		m.merge()
		c.getMergeRequest()
	}
}

func (m *MergeRequest) merge() {
	git := m.Project.git
	args := []string{
		"-c", "user.name=GitLab", "-c", "user.email=gitlab@example.com",
		"commit-tree", m.mergedTree(), "-m", m.proposal.Title, "-p", git.Tip(m.proposal.Base),
	}
	if !m.squash {
		args = append(args, "-p", m.latest().head)
	}
	git.Write("refs/heads/"+m.proposal.Base, strings.TrimSpace(git.Git("", args...)))
	m.state = "merged"
	m.updated = m.s.now()
}
