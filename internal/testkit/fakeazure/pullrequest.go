package fakeazure

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// A PullRequest asks for a branch to be merged into another.
type PullRequest struct {
	Repository *Repository
	Number     int
	Branch     string

	base        string
	s           *Server
	details     Details
	created     time.Time
	iterations  []iteration
	trackingIDs map[string]int // by path
	threads     []*Thread
	reviewers   []*reviewer
	statuses    []status
	builds      []*Build
	// strategy is set once completion is asked for, and autoBy says who left it for later.
	strategy, autoBy string
}

// Details are what an author can edit.
type Details struct {
	Title, Description, Author string
	// Status is active, abandoned or completed.
	Status string
	Draft  bool
	Labels []string
	// Conflicts is what the trial merge finds.
	Conflicts bool
}

type iteration struct {
	source, target, common, reason string
	at                             time.Time
}

// Open makes a branch of one commit, and a pull request from it into main.
func (r *Repository) Open(author, title string, files Files) *PullRequest {
	return r.OpenInto("main", author, title, files)
}

// OpenInto is Open for another base.
func (r *Repository) OpenInto(base, author, title string, files Files) *PullRequest {
	defer r.s.lock()()
	number := len(r.s.pulls) + 1
	pr := &PullRequest{
		Repository: r, Number: number, Branch: fmt.Sprintf("topic-%d", number), base: base, s: r.s, created: r.s.now(),
		details: Details{Title: title, Author: author, Status: "active"}, trackingIDs: map[string]int{},
	}
	r.git.Commit(pr.Branch, r.git.Tip(base), title, r.s.now(), files)
	r.s.pulls = append(r.s.pulls, pr)
	pr.follow()
	return pr
}

// URL is the pull request's page.
func (pr *PullRequest) URL() string {
	return fmt.Sprintf("%s/pullrequest/%d", pr.Repository.URL(), pr.Number)
}

// Edit changes the details.
func (pr *PullRequest) Edit(change func(*Details)) {
	defer pr.s.lock()()
	change(&pr.details)
}

// Details returns them as they are now.
func (pr *PullRequest) Details() Details {
	defer pr.s.lock()()
	return pr.details
}

// Head is the last iteration's commit.
func (pr *PullRequest) Head() string {
	defer pr.s.lock()()
	return pr.latest().source
}

// Push adds a commit.
func (pr *PullRequest) Push(message string, files Files) string {
	return pr.Repository.Commit(pr.Branch, message, files)
}

// ForcePush replaces the branch with one commit on the tip of its base.
func (pr *PullRequest) ForcePush(message string, files Files) string {
	defer pr.s.lock()()
	git := pr.Repository.git
	return git.Commit(pr.Branch, git.Tip(pr.base), message, pr.s.now(), files)
}

func (pr *PullRequest) latest() iteration { return pr.iterations[len(pr.iterations)-1] }

// follow makes an iteration of a push. No ref names the head.
func (pr *PullRequest) follow() {
	git := pr.Repository.git
	next := iteration{source: git.Tip(pr.Branch), reason: "create"}
	if len(pr.iterations) > 0 {
		last := pr.latest().source
		if next.source == "" || next.source == last || pr.details.Status != "active" {
			return
		}
		next.reason = "push"
		if git.MergeBase(last, next.source) != last {
			next.reason = "forcePush"
		}
		pr.announce("The reference refs/heads/"+pr.Branch+" was updated.", object{"CodeReviewThreadType": "RefUpdate"})
	}
	next.target = git.Tip(pr.base)
	next.common = git.MergeBase(next.target, next.source)
	next.at = pr.s.now()
	pr.iterations = append(pr.iterations, next)
	for _, f := range pr.files(len(pr.iterations)) {
		if pr.trackingIDs[f.Path] == 0 {
			pr.trackingIDs[f.Path] = len(pr.trackingIDs) + 1
		}
	}
}

func (pr *PullRequest) files(number int) []barerepo.ChangedFile {
	it := pr.iterations[number-1]
	return pr.Repository.git.Diff(it.common, it.source)
}

func commitRef(id string) object { return object{"commitId": id} }

// node gives the first head as that of the last trial merge, which can lag for long.
func (pr *PullRequest) node() object {
	d := pr.details
	node := object{
		"pullRequestId": pr.Number, "codeReviewId": pr.Number, "repository": pr.Repository.node(), "status": d.Status, "isDraft": d.Draft,
		"title": d.Title, "description": d.Description, "createdBy": pr.s.identity(d.Author), "creationDate": pr.created,
		"sourceRefName": "refs/heads/" + pr.Branch, "targetRefName": "refs/heads/" + pr.base, "mergeStatus": "succeeded",
		"lastMergeSourceCommit": commitRef(pr.iterations[0].source), "lastMergeTargetCommit": commitRef(pr.iterations[0].target),
		"reviewers": fakehost.Objects(pr.reviewers, pr.reviewerNode), "supportsIterations": true,
		"labels": fakehost.Objects(d.Labels, func(name string) object { return object{"name": name, "active": true} }),
	}
	if d.Conflicts {
		node["mergeStatus"] = "conflicts"
	}
	if pr.strategy != "" {
		node["completionOptions"] = object{"mergeStrategy": pr.strategy}
	}
	if pr.autoBy != "" {
		node["autoCompleteSetBy"] = pr.s.identity(pr.autoBy)
	}
	return node
}

func (c *call) getPullRequest() { c.reply(c.pr.node()) }

// listPullRequests is newest first, and cuts descriptions short.
func (c *call) listPullRequests() {
	const descriptionLimit = 400
	c.forbid(c.values["project"] == "", "pull requests are searched by project")
	fits := func(name, value string) bool {
		wanted := c.query("searchCriteria." + name)
		return wanted == "" || wanted == value
	}
	all := []object{}
	for _, pr := range slices.Backward(c.pulls) {
		asked := fits("reviewerId", "") || pr.reviewer(c.logins[c.query("searchCriteria.reviewerId")]) != nil
		inScope := pr.Repository.isIn(c.values["project"]) && (c.repo == nil || c.repo == pr.Repository)
		matches := fits("status", pr.details.Status) && fits("creatorId", guid("user "+pr.details.Author)) && fits("sourceRefName", "refs/heads/"+pr.Branch)
		if asked && inScope && matches {
			node := pr.node()
			node["description"] = fmt.Sprintf("%.*s", descriptionLimit, pr.details.Description)
			all = append(all, node)
		}
	}
	part, _ := c.page(all, c.number("$skip"))
	c.replyList(part)
}

func (c *call) listIterations() {
	var all []object
	for i, it := range c.pr.iterations {
		all = append(all, object{
			"id": i + 1, "reason": it.reason, "createdDate": it.at, "updatedDate": it.at,
			"sourceRefCommit": commitRef(it.source), "targetRefCommit": commitRef(it.target), "commonRefCommit": commitRef(it.common),
		})
	}
	c.replyList(all)
}

// listChanges gives a deleted file no path but its original one.
func (c *call) listChanges() {
	const largestPage = 2000
	number := c.pathID("iterationId")
	if number < 1 || number > len(c.pr.iterations) || c.number("$top") > largestPage {
		c.refuse(http.StatusBadRequest, "The value is out of range of valid values.")
		return
	}
	part, next := c.page(fakehost.Objects(c.pr.files(number), func(f barerepo.ChangedFile) object {
		change := object{"changeTrackingId": c.pr.trackingIDs[f.Path], "changeType": changeType(f), "item": object{"objectId": f.Blob, "path": "/" + f.Path}}
		if f.Status == "removed" {
			change["item"] = object{"originalObjectId": f.Blob, "path": nil}
			change["originalPath"] = "/" + f.Path
		} else if f.OldPath != "" {
			change["originalPath"] = "/" + f.OldPath
		}
		return change
	}), c.number("$skip"))
	reply := object{"changeEntries": part}
	if next > 0 {
		reply["nextSkip"] = next
		reply["nextTop"] = len(part)
	}
	c.reply(reply)
}

// listCommits is newest first.
func (c *call) listCommits() {
	last := c.pr.latest()
	log := c.repo.git.Ask("log", "-z", "--format=%H%n%an%n%aI%n%B", last.common+".."+last.source)
	part, next := c.page(fakehost.Objects(strings.Split(strings.TrimSuffix(log, "\x00"), "\x00"), func(record string) object {
		fields := strings.SplitN(record, "\n", 4)
		return object{"commitId": fields[0], "author": object{"name": fields[1], "date": fields[2]}, "comment": fields[3]}
	}), c.number("continuationToken"))
	if next > 0 {
		c.w.Header().Set("X-Ms-Continuationtoken", strconv.Itoa(next))
	}
	c.replyList(part)
}

// Strategy is how the pull request was completed, or is set to be.
func (pr *PullRequest) Strategy() string {
	defer pr.s.lock()()
	return pr.strategy
}

// updatePullRequest answers a completion before it has happened.
func (c *call) updatePullRequest() {
	var update struct {
		Status                string
		LastMergeSourceCommit struct{ CommitID string }
		AutoCompleteSetBy     struct{ ID string }
		CompletionOptions     struct{ MergeStrategy string }
	}
	c.decode(&update)
	pr := c.pr
	strategy := update.CompletionOptions.MergeStrategy
	allowed := pr.Repository.policies.Strategies
	switch {
	case pr.details.Status != "active" || pr.details.Draft:
		c.refuse(http.StatusBadRequest, "TF401181: The pull request cannot be edited due to its state.")
	case update.AutoCompleteSetBy.ID == guid("user "+c.login):
		pr.autoBy = c.login
		pr.strategy = strategy
		c.reply(pr.node())
	case update.Status != "completed" || update.LastMergeSourceCommit.CommitID == "":
		c.refuse(http.StatusBadRequest, "You must specify a valid LastMergeSourceCommit to perform this operation.")
	case update.LastMergeSourceCommit.CommitID != pr.latest().source:
		c.refuse(http.StatusConflict, "TF401192: The source branch has been modified since the last merge attempt.")
	case pr.blocked() || (allowed != nil && !slices.Contains(allowed, strategy)):
		c.refuse(http.StatusForbidden, "The pull request cannot be completed because a required policy is not met.")
	default:
		queued := pr.node()
		queued["mergeStatus"] = "queued"
		c.reply(queued)
		if !pr.details.Conflicts {
			pr.strategy = strategy
			pr.details.Status = "completed"
			pr.Repository.git.Write("refs/heads/"+pr.base, pr.latest().source)
		}
	}
}
