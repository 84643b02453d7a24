package fakegithub

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// logHost stands for the storage that GitHub redirects to for a job's log.
const logHost = "logs.example.invalid"

func (c *call) rollupNode(p *PullRequest, commit string) any {
	checks := p.checks[commit]
	switch {
	case len(checks) == 0:
		return nil
	case c.login == ActionsBot: // unless the workflow asks for checks: read
		return c.forbidden()
	}
	state := "SUCCESS"
	for _, check := range checks {
		switch {
		case check.State == pending && state == "SUCCESS":
			state = pending
		case check.State == "FAILURE" || check.State == "TIMED_OUT" || check.State == "CANCELLED":
			state = "FAILURE"
		}
	}
	return object{
		"__typename": "StatusCheckRollup", "id": "CHECKS_" + commit, "state": state,
		"contexts": connection(checks, p.checkNode),
	}
}

func (c *call) checksByID(id string) any {
	for _, p := range c.pullRequests() {
		if rollup := c.rollupNode(p, strings.TrimPrefix(id, "CHECKS_")); rollup != nil {
			return rollup
		}
		for _, check := range p.checks[p.head] {
			if node := p.checkNode(check); node["id"] == id {
				return node
			}
		}
	}
	return noNode(id)
}

func (p *PullRequest) checkNode(check Check) object {
	id := fmt.Sprint("CHECKS_", check.id)
	url := fmt.Sprintf("%s/checks?check_run_id=%d", p.URL(), check.id)
	required := slices.Contains(p.rules().RequiredChecks, check.Name)
	if check.Status {
		return object{
			"__typename": "StatusContext", "id": id, "context": check.Name, "state": check.State,
			"description": orNull(check.Title), "targetUrl": url, "isRequired": required,
		}
	}
	node := object{
		"__typename": "CheckRun", "id": id, "databaseId": check.id, "name": check.Name, "detailsUrl": url,
		"status": "COMPLETED", "conclusion": check.State, "title": orNull(check.Title), "isRequired": required,
		"checkSuite": object{"app": object{"slug": "github-actions"}, "workflowRun": object{
			"runNumber": check.Run + 1, "event": "pull_request", "workflow": object{"id": "W_1"},
		}},
		"annotations": connection(check.Annotations, func(a model.Annotation) object {
			return object{
				"path": a.Path, "annotationLevel": a.Level, "title": orNull(a.Title), "message": a.Message,
				"location": object{"start": object{"line": a.Line}},
			}
		}),
	}
	if check.State == pending {
		node["status"] = "IN_PROGRESS"
		node["conclusion"] = nil
	}
	return node
}

// jobLog is empty for a job that does not exist or whose log has expired.
func (s *Server) jobLog(id string) string {
	for _, p := range s.pullRequests() {
		for _, check := range p.checks[p.head] {
			if fmt.Sprint(check.id) == id {
				return check.Log
			}
		}
	}
	return ""
}

func (s *Server) serveLog(w http.ResponseWriter, r *http.Request) {
	defer s.lock()()
	if r.Header.Get("Authorization") != "" {
		s.check(fmt.Errorf("the token was sent to %s", logHost))
	}
	fmt.Fprint(w, s.jobLog(strings.TrimPrefix(r.URL.Path, "/")))
}
