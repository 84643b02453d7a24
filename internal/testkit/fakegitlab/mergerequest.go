package fakegitlab

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// A Proposal describes a merge request to open. Only Author is required.
type Proposal struct {
	Author, Title, Body string
	// Files are committed to Branch first, unless there are none.
	Files Files
	// Branch defaults to a new one, and Base to main.
	Branch, Base string
	// Fork is the project that the branch is said to be in.
	Fork   *Project
	Draft  bool
	Labels []string
	// Closes holds the titles of issues, which are numbered from 1.
	Closes []string
}

// A version is the merge request after one push.
type version struct{ base, start, head string }

// A MergeRequest follows its branch, whether that moves by Push or by git.
type MergeRequest struct {
	Number  int
	Branch  string
	Project *Project

	s                *Server
	id               int64
	proposal         Proposal
	state            string
	versions         []version
	created, updated time.Time
	discussions      []*Discussion
	drafts           []*Draft
	reviewers        []*reviewer
	approvers        []string
	quickActions     []string
	autoMerge        bool
	squash           bool
}

// Open opens a merge request by "author" that changes files on a new branch.
func (p *Project) Open(title string, files Files) *MergeRequest {
	return p.Propose(Proposal{Author: "author", Title: title, Files: files})
}

// Propose opens a merge request.
func (p *Project) Propose(proposal Proposal) *MergeRequest {
	defer p.s.lock()()
	number := len(p.mergeRequests) + 1
	proposal.Base = cmp.Or(proposal.Base, "main")
	m := &MergeRequest{
		Number: number, Branch: cmp.Or(proposal.Branch, fmt.Sprintf("topic-%d", number)), Project: p,
		s: p.s, id: p.s.newID(), proposal: proposal, state: "opened", created: p.s.now(),
	}
	if len(proposal.Files) > 0 {
		p.git.Commit(m.source(), cmp.Or(p.git.Tip(m.source()), p.git.Tip(proposal.Base)), proposal.Title, p.s.now(), proposal.Files)
	}
	p.mergeRequests = append(p.mergeRequests, m)
	m.follow()
	return m
}

// URL is the merge request's page.
func (m *MergeRequest) URL() string {
	return fmt.Sprintf("%s/-/merge_requests/%d", m.Project.URL(), m.Number)
}

// Head is the id of the head commit.
func (m *MergeRequest) Head() string {
	defer m.s.lock()()
	return m.latest().head
}

// State is opened, closed or merged.
func (m *MergeRequest) State() string {
	defer m.s.lock()()
	return m.state
}

// Push adds a commit, and returns its id.
func (m *MergeRequest) Push(message string, files Files) string {
	defer m.s.lock()()
	return m.push(m.latest().head, message, files)
}

// ForcePush replaces the branch with one commit on the tip of its base, and
// returns its id. GitLab keeps the old commits.
func (m *MergeRequest) ForcePush(message string, files Files) string {
	defer m.s.lock()()
	return m.push(m.Project.git.Tip(m.proposal.Base), message, files)
}

func (m *MergeRequest) push(parent, message string, files Files) string {
	head := m.Project.git.Commit(m.source(), parent, message, m.s.now(), files)
	m.follow()
	return head
}

// Close closes the merge request and deletes its branch, and its ref as GitLab
// does two weeks later.
func (m *MergeRequest) Close() {
	defer m.s.lock()()
	m.state = "closed"
	m.s.check(os.Remove(filepath.Join(m.Project.git.Dir, "refs", "heads", m.source())))
	m.s.check(os.Remove(filepath.Join(m.Project.git.Dir, m.ref())))
}

func (m *MergeRequest) ref() string { return fmt.Sprintf("refs/merge-requests/%d/head", m.Number) }

func (m *MergeRequest) sourceProject() *Project { return cmp.Or(m.proposal.Fork, m.Project) }

// source is the ref that holds the branch. A fork's is set apart.
func (m *MergeRequest) source() string {
	if fork := m.proposal.Fork; fork != nil {
		return fmt.Sprintf("forks/%d/%s", fork.ID, m.Branch)
	}
	return m.Branch
}

func (m *MergeRequest) latest() version {
	if len(m.versions) == 0 {
		return version{}
	}
	return m.versions[len(m.versions)-1]
}

func (m *MergeRequest) files() []barerepo.ChangedFile {
	return m.Project.git.Diff(m.latest().base, m.latest().head)
}

// follow takes in a push: threads move with their lines or stay with the old version.
func (m *MergeRequest) follow() {
	git := m.Project.git
	old := m.latest()
	tip := git.Tip(m.source())
	if tip == old.head || tip == "" || m.state != "opened" {
		return
	}
	start := git.Tip(m.proposal.Base)
	m.versions = append(m.versions, version{git.MergeBase(start, tip), start, tip})
	m.updated = m.s.now()
	git.Write(m.ref(), tip)
	if old.head == "" {
		return
	}
	for _, d := range m.discussions {
		if d.Position != nil && d.Position.version() == old {
			m.trace(d)
		}
	}
	m.systemNote(m.proposal.Author, fmt.Sprintf(
		"added 1 commit\n\n<ul><li>%.8s</li></ul>\n\n[Compare with previous version](/%s/-/merge_requests/%d/diffs?diff_id=%d&start_sha=%s)",
		tip, m.Project.Path, m.Number, len(m.versions), old.head))
}

// summary is a merge request as a list has it.
func (m *MergeRequest) summary() object {
	return object{
		"id": m.id, "iid": m.Number, "project_id": m.Project.ID, "web_url": m.URL(), "state": m.state,
		"title": m.proposal.Title, "description": orNull(m.proposal.Body), "draft": m.proposal.Draft,
		"author": m.s.user(m.proposal.Author), "created_at": m.created, "updated_at": m.updated,
		"source_branch": m.Branch, "target_branch": m.proposal.Base, "sha": m.latest().head,
		"source_project_id": m.sourceProject().ID, "target_project_id": m.Project.ID,
		"labels": append([]string{}, m.proposal.Labels...), "squash": m.squash, "squash_on_merge": m.squash,
		"reviewers":  fakehost.Objects(m.reviewers, func(r *reviewer) object { return m.s.user(r.login) }),
		"references": object{"short": fmt.Sprint("!", m.Number), "full": fmt.Sprint(m.Project.Path, "!", m.Number)},

		"merge_when_pipeline_succeeds": m.autoMerge,
	}
}

func (c *call) getMergeRequest() {
	m := c.mr
	v := m.latest()
	status := m.mergeStatus()
	details := m.summary()
	details["user"] = object{"can_merge": c.access == Developer}
	details["head_pipeline"] = m.headPipeline().object()
	details["detailed_merge_status"] = status
	details["has_conflicts"] = status == "conflict"
	details["changes_count"] = fmt.Sprint(len(m.files()))
	details["diff_refs"] = object{"base_sha": v.base, "start_sha": v.start, "head_sha": v.head}
	if c.rules.Preparing > 0 {
		c.rules.Preparing--
		details["diff_refs"] = nil
		details["changes_count"] = nil
		details["detailed_merge_status"] = "preparing"
	}
	c.reply(http.StatusOK, details)
}

// matches reports whether a value passes a parameter that may be absent.
func (c *call) matches(name, value string) bool { return c.query(name) == "" || c.query(name) == value }

func (c *call) replyNewestFirst(listed []*MergeRequest) {
	listed = fakehost.Filter(listed, func(m *MergeRequest) bool { return c.matches("state", m.state) || c.query("state") == "all" })
	slices.Reverse(listed)
	c.replyPage(fakehost.Objects(listed, (*MergeRequest).summary))
}

func (c *call) listMergeRequests() {
	c.replyNewestFirst(fakehost.Filter(c.project.mergeRequests, func(m *MergeRequest) bool {
		return c.matches("source_branch", m.Branch) && c.matches("target_branch", m.proposal.Base)
	}))
}

// listOwnMergeRequests gives others' only with scope=all.
func (c *call) listOwnMergeRequests() {
	c.replyNewestFirst(fakehost.Filter(c.mergeRequests(), func(m *MergeRequest) bool {
		inScope := c.query("scope") == "all" || m.proposal.Author == c.login
		wanted := c.query("reviewer_username")
		return inScope && (wanted == "" || m.reviewer(wanted) != nil)
	}))
}

func (c *call) listCommits() {
	c.replyPage(c.project.log(c.mr.latest().start + ".." + c.mr.latest().head))
}

func (c *call) listDiffs() { c.replyPage(c.project.diffs(c.mr.latest().base, c.mr.latest().head)) }

func (c *call) listVersions() {
	versions := fakehost.Objects(c.mr.versions, func(v version) object {
		return object{"id": slices.Index(c.mr.versions, v) + 1, "base_commit_sha": v.base, "start_commit_sha": v.start, "head_commit_sha": v.head}
	})
	slices.Reverse(versions)
	c.replyPage(versions)
}

func (c *call) getVersion() {
	id := int(c.pathID("version_id"))
	if id < 1 || id > len(c.mr.versions) {
		c.notFound()
		return
	}
	v := c.mr.versions[id-1]
	c.reply(http.StatusOK, object{"id": id, "head_commit_sha": v.head, "diffs": c.project.diffs(v.base, v.head)})
}

func (c *call) listIssues() {
	titles := c.mr.proposal.Closes
	c.replyPage(fakehost.Objects(titles, func(title string) object {
		number := slices.Index(titles, title) + 1
		return object{"id": number + 1000, "iid": number, "title": title, "web_url": fmt.Sprint(c.project.URL(), "/-/issues/", number)}
	}))
}
