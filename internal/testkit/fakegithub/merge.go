package fakegithub

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// Merging is how far a pull request has come towards its base.
type Merging struct {
	// Method is the one by which it was merged, and Auto the one by which it is to be.
	Method, Auto string
	Queued       bool
}

// Merging says what has been asked of the pull request.
func (p *PullRequest) Merging() Merging {
	defer p.s.lock()()
	return p.merging
}

// MergeBy merges as someone would in the browser, by MERGE, SQUASH or REBASE.
func (p *PullRequest) MergeBy(method string) {
	defer p.s.lock()()
	p.mergeBy(method)
}

// mergeBy makes one commit, also for a rebase.
func (p *PullRequest) mergeBy(method string) {
	args := []string{"-c", "user.name=GitHub", "-c", "user.email=noreply@example.com", "commit-tree", p.mergedTree(),
		"-m", fmt.Sprintf("%s (#%d)", p.proposal.Title, p.Number), "-p", p.Repo.git.Tip(p.proposal.Base)}
	if method == "MERGE" {
		args = append(args, "-p", p.head)
	}
	p.Repo.git.Write("refs/heads/"+p.proposal.Base, strings.TrimSpace(p.Repo.git.Git("", args...)))
	p.merging = Merging{Method: method}
	p.end("MERGED")
}

// retargetChildren moves the pull requests into a merged branch on to its base.
func (p *PullRequest) retargetChildren() {
	for _, child := range p.Repo.pulls {
		if child.state == "OPEN" && child.proposal.Base == p.source() {
			child.retarget(p.proposal.Base)
		}
	}
}

const headModified = "Head branch was modified. Review and try the merge again."

// merge applies the rules that the three ways of merging share. A way gives its
// reason for refusing.
func (c *call) merge(way func(p *PullRequest, method string) string) resolver {
	return func(input arguments) any {
		it, ok := c.find("PR", input.text("pullRequestId"))
		switch {
		case !ok:
			return noNode(input.text("pullRequestId"))
		case it.pr.Repo.settings.ReadOnly:
			return c.forbidden()
		case it.pr.stack != nil:
			return unprocessable("This pull request is part of a stack and must be merged using the asynchronous merge REST API.")
		case cmp.Or(input.text("expectedHeadOid"), it.pr.head) != it.pr.head:
			return unprocessable(headModified)
		}
		if refusal := way(it.pr, cmp.Or(input.text("mergeMethod"), "MERGE")); refusal != "" {
			return unprocessable(refusal)
		}
		return object{}
	}
}

func (p *PullRequest) refusal(method string) string {
	if !p.rules().MergeQueue && !p.Repo.settings.allows(method) {
		return "That merge method is not allowed on this repository."
	}
	_, reason := p.obstacle()
	return reason
}

func (p *PullRequest) mergeNow(method string) string {
	if p.rules().MergeQueue {
		return "Changes must be made through the merge queue"
	}
	refusal := p.refusal(method)
	if refusal == "" {
		p.mergeBy(method)
	}
	return refusal
}

func (p *PullRequest) enqueue(method string) string {
	switch {
	case !p.rules().MergeQueue:
		return "No merge queue found for the base branch"
	case p.merging.Queued:
		return "Pull request is already in the queue"
	}
	refusal := p.refusal(method)
	p.merging.Queued = refusal == ""
	return refusal
}

func (p *PullRequest) mergeLater(method string) string {
	state, _ := p.obstacle()
	switch {
	case !p.Repo.settings.AutoMerge:
		return "Auto merge is not allowed for this repository"
	case state == "CLEAN" && p.rules().MergeQueue:
		return p.enqueue(method)
	case state == "CLEAN":
		return "Pull request is in clean status"
	case p.state != "OPEN" || p.proposal.Draft || !p.Repo.settings.allows(method):
		return p.refusal(method)
	}
	p.merging.Auto = method
	return ""
}

// routeWrite takes the REST calls that change something.
func (s *Server) routeWrite(r *http.Request, path string) (Request, responder) {
	var body arguments
	_ = json.NewDecoder(r.Body).Decode(&body) // a body is optional
	parts := strings.Split(path, "/")
	last := parts[len(parts)-1]
	return Request{Name: path, Mutations: []string{last}, Variables: body}, func(w http.ResponseWriter, who viewer) {
		isMerge := r.Method == http.MethodPut && last == "merge-async" && len(parts) == 6
		isRerun := r.Method == http.MethodPost && last == "rerun" && len(parts) == 7
		if !isMerge && !isRerun {
			s.unmodelled(w, r)
			return
		}
		repo := s.repository(parts[1] + "/" + parts[2])
		switch {
		case repo == nil:
			writeMessage(w, http.StatusNotFound, "Not Found")
		case who.access < CanResolve || repo.settings.ReadOnly:
			writeMessage(w, http.StatusForbidden, "Resource not accessible by personal access token")
		case isRerun:
			repo.serveRerun(w, parts[5])
		default:
			number, _ := strconv.Atoi(parts[4])
			repo.pulls[number-1].serveAsyncMerge(w, body)
		}
	}
}

func asyncResult(status, message string) object {
	return object{"status": status, "details": object{"message": message, "uuid": "0000"}}
}

// serveAsyncMerge says pending whatever comes of it.
func (p *PullRequest) serveAsyncMerge(w http.ResponseWriter, body arguments) {
	switch {
	case p.state == "MERGED":
		writeJSON(w, http.StatusOK, asyncResult("merged", "Pull request was merged."))
	case p.state != "OPEN" || p.proposal.Draft:
		writeJSON(w, http.StatusBadRequest, asyncResult("failed", "Pull request is not ready to be merged."))
	default:
		p.asyncResult = p.mergeWithThoseBelow(body)
		writeJSON(w, http.StatusAccepted, asyncResult("pending", "Merge request enqueued."))
	}
}

func (p *PullRequest) mergeWithThoseBelow(body arguments) object {
	method := strings.ToUpper(cmp.Or(body.text("merge_method"), "merge"))
	members := append(fakehost.Filter(p.stack[:max(slices.Index(p.stack, p), 0)], func(m *PullRequest) bool { return m.state == "OPEN" }), p)
	if cmp.Or(body.text("sha"), p.head) != p.head {
		return asyncResult("failed", headModified)
	}
	if p.rules().MergeQueue && body["merge_method"] != nil {
		return asyncResult("failed", "Custom merge params are not supported when merging via a merge queue")
	}
	for _, member := range members {
		if refusal := member.refusal(method); refusal != "" {
			return asyncResult("failed", refusal)
		}
	}
	if p.rules().MergeQueue {
		for _, member := range members {
			member.merging.Queued = true
		}
		return asyncResult("enqueued", "Pull request was added to the merge queue.")
	}
	for _, member := range members {
		member.mergeBy(method)
	}
	return asyncResult("merged", "Pull request was merged.")
}

// serveRerun replaces a finished job with a new one.
func (r *Repository) serveRerun(w http.ResponseWriter, id string) {
	for _, p := range r.pulls {
		for i, check := range p.checks[p.head] {
			if fmt.Sprint(check.id) == id && !check.Status && check.State != pending {
				r.s.lastID++
				p.checks[p.head][i] = Check{Name: check.Name, State: pending, Run: check.Run, id: r.s.lastID}
				writeJSON(w, http.StatusCreated, object{})
				return
			}
		}
	}
	writeMessage(w, http.StatusForbidden, "Only jobs from the current attempt can be re-run")
}
