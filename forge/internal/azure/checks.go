package azure

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/git"
	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/policy"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxExplainedChecks bounds the logs that one reading fetches.
const maxExplainedChecks = 10

// Checks are the posted statuses, and the policies that are not about people.
func (c *client) Checks(ctx context.Context, pr model.PullRequest) ([]model.Check, error) {
	t, err := c.reach(ctx, pr.ID)
	if err != nil {
		return nil, err
	}
	checks, builds, err := t.checks(ctx, pr)
	explained := 0
	for i, check := range checks {
		known := slices.IndexFunc(pr.Checks, func(old model.Check) bool { return old.ID == check.ID && old.Log != "" })
		switch {
		case check.State != model.CheckFailed || builds[check.ID] == 0:
		case known >= 0:
			checks[i] = pr.Checks[known]
		case explained < maxExplainedChecks:
			explained++
			t.explain(ctx, builds[check.ID], &checks[i])
		}
	}
	return checks, err
}

// checks also gives the build behind each, by the check's id.
func (t target) checks(ctx context.Context, pr model.PullRequest) (checks []model.Check, builds map[string]int, err error) {
	checks, err = t.statuses(ctx, pr.Head)
	if err != nil {
		return nil, nil, err
	}
	evaluations, err := t.evaluations(ctx)
	builds = map[string]int{}
	for _, e := range evaluations {
		if !e.isCheck() || e.kind() == statusPolicy {
			continue
		}
		build := e.Context.BuildID
		check := model.Check{ID: fmt.Sprintf("%s:%d", e.EvaluationID, build), Name: e.name(), State: e.state()}
		if e.kind() == buildPolicy {
			check.Job = e.EvaluationID
		}
		if build > 0 {
			project, _, _ := strings.Cut(pr.URL, "/_git/")
			check.URL = fmt.Sprintf("%s/_build/results?buildId=%d", project, build)
			builds[check.ID] = build
		}
		if e.Context.IsExpired {
			check.Summary = "has expired, and must run again"
		}
		checks = append(checks, check)
	}
	return checks, builds, err
}

// statuses keeps the last of each name, unless that is of another iteration.
func (t target) statuses(ctx context.Context, head string) (checks []model.Check, err error) {
	it, err := t.iterationOf(ctx, head)
	if err != nil {
		return nil, err
	}
	all, err := read(ctx, t.o, t.o.git.GetPullRequestStatuses, git.GetPullRequestStatusesArgs{
		Project: &t.project, RepositoryId: &t.repository, PullRequestId: &t.number,
	})
	slices.SortFunc(all, func(a, b git.GitPullRequestStatus) int { return cmp.Compare(value(a.Id), value(b.Id)) })
	states := map[git.GitStatusState]model.CheckState{
		"succeeded": model.CheckPassed, "failed": model.CheckFailed, "error": model.CheckFailed, "notApplicable": model.CheckSkipped,
	}
	for _, status := range all {
		if number := value(status.IterationId); number != 0 && number != it.number {
			continue
		}
		name := path.Join(value(value(status.Context).Genre), value(value(status.Context).Name))
		checks = append(slices.DeleteFunc(checks, func(earlier model.Check) bool { return earlier.Name == name }), model.Check{
			ID: fmt.Sprint(t.id, ":status:", value(status.Id)), Name: name, State: cmp.Or(states[value(status.State)], model.CheckPending),
			URL: value(status.TargetUrl), Summary: value(status.Description),
		})
	}
	return checks, err
}

type timelineRecord struct {
	Type, Result string
	Log          struct{ ID int }
	Issues       []struct {
		Type, Message string
		Data          struct{ SourcePath, LineNumber string }
	}
}

// explain adds the first failed task's errors and log. Builds expire, and a token
// may lack their scope; the check stands without.
func (t target) explain(ctx context.Context, build int, check *model.Check) {
	route := map[string]string{"project": t.project, "buildId": strconv.Itoa(build)}
	var timeline struct{ Records []timelineRecord }
	_ = t.o.get(ctx, resource{location: "8baac422-4c6e-4de5-8532-db96d92acffa", route: route}, func(response *http.Response) error {
		return t.o.git.Client.UnmarshalBody(response, &timeline)
	})
	failed := slices.IndexFunc(timeline.Records, func(r timelineRecord) bool { return r.Type == "Task" && r.Result == "failed" })
	if failed < 0 {
		return
	}
	task := timeline.Records[failed]
	for _, issue := range task.Issues {
		if line, _ := strconv.Atoi(issue.Data.LineNumber); line > 0 && issue.Data.SourcePath != "" {
			check.Annotations = append(check.Annotations, model.Annotation{
				Path: strings.ReplaceAll(issue.Data.SourcePath, `\`, "/"), Line: line, Message: issue.Message,
				Level: cmp.Or(map[string]string{"error": "FAILURE"}[issue.Type], "WARNING"),
			})
		}
	}
	route["logId"] = strconv.Itoa(task.Log.ID)
	_ = t.o.get(ctx, resource{location: "35a80daf-7f30-45fc-86e8-6b813d9c90df", accept: "text/plain", route: route}, func(response *http.Response) (err error) {
		check.Log, err = host.LogEnd(response.Body)
		return err
	})
}

func (c *client) Rerun(ctx context.Context, repo model.Repository, check model.Check) error {
	evaluation, err := uuid.Parse(check.Job)
	if err != nil {
		return host.ErrUnsupported
	}
	o, project, err := c.connectTo(ctx, repo.Owner)
	if err == nil {
		_, err = write(ctx, o, o.policy.RequeuePolicyEvaluation, policy.RequeuePolicyEvaluationArgs{Project: project, EvaluationId: &evaluation})
	}
	return err
}
