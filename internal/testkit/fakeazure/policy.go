package fakeazure

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// Policies are main's. All of them block.
type Policies struct {
	Approvals                 int
	MustResolve, NeedWorkItem bool
	// Status names one that must be posted, as GENRE/NAME.
	Status string
	// Strategies limits them to some of noFastForward, squash and rebase.
	Strategies []string
}

// SetPolicies replaces them.
func (r *Repository) SetPolicies(p Policies) {
	defer r.s.lock()()
	r.policies = p
}

// A Build is a validation pipeline's run.
type Build struct {
	Name string
	// Status is queued, running, approved or rejected.
	Status            string
	Optional, Expired bool
	// A failed one has a log, and an error at a line.
	Log, Path, Error string
	Line             int

	id int
}

// SetBuild starts or replaces the build of that name.
func (pr *PullRequest) SetBuild(b Build) {
	defer pr.s.lock()()
	b.id = pr.s.newID()
	pr.builds = append(fakehost.Filter(pr.builds, func(old *Build) bool { return old.Name != b.Name }), &b)
}

type status struct {
	id, iteration int
	name, state   string
}

// PostStatus adds one for the present iteration. Its name is GENRE/NAME, and its
// state pending, succeeded, failed, error or notApplicable. Earlier ones stay listed.
func (pr *PullRequest) PostStatus(name, state string) {
	defer pr.s.lock()()
	pr.statuses = append(pr.statuses, status{len(pr.statuses) + 1, len(pr.iterations), name, state})
}

func (c *call) listStatuses() {
	c.replyList(fakehost.Objects(c.pr.statuses, func(s status) object {
		genre, name, _ := strings.Cut(s.name, "/")
		return object{"id": s.id, "iterationId": s.iteration, "state": s.state, "description": "It " + s.state, "context": object{"genre": genre, "name": name}}
	}))
}

type evaluation struct {
	kind, name, status string
	optional           bool
	settings, context  object
}

func (b *Build) evaluation() evaluation {
	return evaluation{
		kind: "0609b952-1397-4640-95ec-e00a01b2c241", name: "Build", status: b.Status, optional: b.Optional,
		settings: object{"displayName": nil, "buildDefinitionId": 1},
		context:  object{"buildId": b.id, "buildDefinitionName": b.Name, "isExpired": b.Expired},
	}
}

func (pr *PullRequest) evaluations() []evaluation {
	var all []evaluation
	add := func(applies, met bool, kind, name string, settings object) {
		if applies {
			all = append(all, evaluation{kind: kind, name: name, status: map[bool]string{true: "approved", false: "queued"}[met], settings: settings})
		}
	}
	p := pr.Repository.policies
	approvals := len(fakehost.Filter(pr.reviewers, func(r *reviewer) bool { return r.vote > 0 && r.login != pr.details.Author }))
	objected := slices.ContainsFunc(pr.reviewers, func(r *reviewer) bool { return r.vote < 0 })
	unresolved := slices.ContainsFunc(pr.threads, func(t *Thread) bool {
		return len(t.standing()) > 0 && (t.Status == "active" || t.Status == "pending")
	})
	posted := slices.ContainsFunc(pr.statuses, func(s status) bool { return s.name == p.Status && s.state == "succeeded" })
	genre, name, _ := strings.Cut(p.Status, "/")
	allows := func(strategy string) bool { return slices.Contains(p.Strategies, strategy) }

	add(p.Approvals > 0, approvals >= p.Approvals && !objected, "fa4e907d-c16b-4a4c-9dfa-4906e5d171dd", "Minimum number of reviewers", object{"minimumApproverCount": p.Approvals})
	add(p.MustResolve, !unresolved, "c6a1889d-b943-4856-b76f-9e46bb6b0df2", "Comment requirements", object{})
	add(p.NeedWorkItem, false, "40e92b44-2fe1-4dd6-b3d8-74a9c21d0c6e", "Work item linking", object{})
	add(p.Status != "", posted, "cbdc66da-9728-4af8-aada-9a5a32e4a226", "Status", object{"statusGenre": genre, "statusName": name})
	add(p.Strategies != nil, true, "fa4e907d-c16b-4a4c-9dfa-4916e5d171ab", "Require a merge strategy",
		object{"allowNoFastForward": allows("noFastForward"), "allowSquash": allows("squash"), "allowRebase": allows("rebase")})
	for _, b := range pr.builds {
		all = append(all, b.evaluation())
	}
	return all
}

func (pr *PullRequest) blocked() bool {
	return slices.ContainsFunc(pr.evaluations(), func(e evaluation) bool { return !e.optional && e.status != "approved" })
}

func (e evaluation) id(pr *PullRequest) string {
	return guid(fmt.Sprint(pr.Number, e.kind, e.context["buildDefinitionName"]))
}

func (pr *PullRequest) artifact() string {
	return fmt.Sprintf("vstfs:///CodeReview/CodeReviewId/%s/%d", pr.Repository.projectID(), pr.Number)
}

func (pr *PullRequest) evaluationNode(e evaluation) object {
	return object{
		"evaluationId": e.id(pr), "artifactId": pr.artifact(), "status": e.status, "context": e.context,
		"configuration": object{"isEnabled": true, "isBlocking": !e.optional, "settings": e.settings, "type": object{"id": e.kind, "displayName": e.name}},
	}
}

func (c *call) listEvaluations() {
	pr := find(c.pulls, func(pr *PullRequest) bool { return pr.artifact() == c.query("artifactId") })
	if pr == nil || c.values["project"] == "" {
		c.refuse(http.StatusNotFound, "Artifact id %s does not exist or you do not have permission to view it.", c.query("artifactId"))
		return
	}
	c.replyList(fakehost.Objects(pr.evaluations(), pr.evaluationNode))
}

// build answers if none matches.
func (c *call) build(matches func(*PullRequest, *Build) bool) (*PullRequest, *Build) {
	for _, pr := range c.pulls {
		if b := find(pr.builds, func(b *Build) bool { return matches(pr, b) }); b != nil {
			return pr, b
		}
	}
	c.refuse(http.StatusNotFound, "The requested build could not be found.")
	return nil, nil
}

func (c *call) isNamedBuild(_ *PullRequest, b *Build) bool { return b.id == c.pathID("buildId") }

func (c *call) requeue() {
	pr, b := c.build(func(pr *PullRequest, b *Build) bool { return b.evaluation().id(pr) == c.values["evaluationId"] })
	if b != nil {
		*b = Build{Name: b.Name, Status: "queued", Optional: b.Optional, id: c.newID()}
		c.reply(pr.evaluationNode(b.evaluation()))
	}
}

const taskLog = 7

func (c *call) getTimeline() {
	if _, b := c.build(c.isNamedBuild); b != nil {
		issue := object{"type": "error", "message": b.Error, "data": object{"sourcepath": b.Path, "linenumber": fmt.Sprint(b.Line)}}
		c.reply(object{"records": []object{
			{"type": "Job", "name": "Job", "result": "failed", "log": object{"id": taskLog + 1}},
			{"type": "Task", "name": "Checkout", "result": "succeeded", "log": object{"id": taskLog - 1}},
			{"type": "Task", "name": "Test", "result": "failed", "log": object{"id": taskLog}, "issues": []object{issue}},
		}})
	}
}

func (c *call) getLog() {
	if _, b := c.build(c.isNamedBuild); b != nil && c.pathID("logId") == taskLog {
		c.w.Header().Set("Content-Type", "text/plain")
		fmt.Fprint(c.w, b.Log)
	}
}
