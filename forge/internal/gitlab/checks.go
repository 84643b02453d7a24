package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxExplainedChecks bounds the failures whose logs are fetched.
const maxExplainedChecks = 20

// pipelineCheck names the check that stands for the whole pipeline, which is what a
// project can require to pass.
const pipelineCheck = "pipeline"

func (c *client) Checks(ctx context.Context, pr model.PullRequest) ([]model.Check, error) {
	checks, err := c.jobs(ctx, pr)
	c.addLogs(ctx, checks, pr.Checks)
	return checks, err
}

// jobs are the checks without their logs.
func (c *client) jobs(ctx context.Context, pr model.PullRequest) ([]model.Check, error) {
	id, err := parseID(pr.ID)
	if err != nil || c.asJob {
		return nil, cmp.Or(err, fmt.Errorf("%w: CI_JOB_TOKEN may not read them", host.ErrForbidden))
	}
	p, err := c.headPipeline(ctx, id, pr.Head)
	if p == nil {
		return nil, err
	}
	route := fmt.Sprint(projectRoute(p.ProjectID), "/pipelines/", p.ID)
	jobs, err := list[job](ctx, c, route+"/jobs", nil)
	if err != nil {
		return nil, err
	}
	bridges, err := list[job](ctx, c, route+"/bridges", nil)
	if err != nil {
		return nil, err
	}
	checks := host.Convert(bridges, job.check)
	for _, j := range jobs {
		check := j.check()
		check.Job = fmt.Sprint(p.ProjectID, "/", j.ID) // a fork's pipeline is in the fork
		checks = append(checks, check)
	}
	slices.Reverse(checks)
	return withPipeline(checks, p), nil
}

// headPipeline is nil if the head has none. After a push GitLab still names the last
// one, and that of a merged result ran on a commit of which the head is a parent.
func (c *client) headPipeline(ctx context.Context, id address, head string) (*pipeline, error) {
	mr, err := c.mergeRequest(ctx, id.route())
	p := mr.HeadPipeline
	if p == nil || p.SHA == head {
		return p, err
	}
	if !strings.HasSuffix(p.Ref, "/merge") && !strings.HasSuffix(p.Ref, "/train") {
		return nil, nil
	}
	merged, err := get[commit](ctx, c, projectRoute(p.ProjectID)+"/repository/commits/"+escape(p.SHA))
	if !slices.Contains(merged.ParentIDs, head) {
		return nil, err
	}
	return p, nil
}

func (j job) check() model.Check {
	check := model.Check{
		ID: fmt.Sprint("job/", j.ID), Name: j.Name, URL: j.WebURL,
		State: checkState(j.Status), Summary: strings.ReplaceAll(j.FailureReason, "_", " "),
	}
	switch {
	case j.AllowFailure && check.State == model.CheckFailed:
		check.State = model.CheckSkipped
		check.Summary = "failed, which is allowed"
	case j.AllowFailure && j.Status == "manual":
		check.State = model.CheckSkipped
		check.Summary = "runs only when asked"
	}
	return check
}

// checkState never reads a word that it does not know as passing.
func checkState(status string) model.CheckState {
	switch strings.ToLower(status) {
	case "success":
		return model.CheckPassed
	case "failed", "canceled":
		return model.CheckFailed
	case "skipped":
		return model.CheckSkipped
	}
	return model.CheckPending
}

// withPipeline adds the pipeline itself where no job explains its state, as for a
// wrong .gitlab-ci.yml or the status of another service.
func withPipeline(checks []model.Check, p *pipeline) []model.Check {
	whole := model.Check{ID: fmt.Sprint("pipeline/", p.ID), Name: pipelineCheck, State: checkState(p.Status), URL: p.WebURL, Summary: p.YAMLErrors}
	if slices.ContainsFunc(checks, func(c model.Check) bool { return c.State == whole.State }) {
		return checks
	}
	return append(checks, whole)
}

// addLogs leaves a check without one that has expired, or that the token may not read.
func (c *client) addLogs(ctx context.Context, checks, known []model.Check) {
	var group errgroup.Group
	group.SetLimit(parallelReads)
	failures := 0
	for i, check := range checks {
		if check.State != model.CheckFailed || check.Job == "" {
			continue
		}
		failures++
		if at := slices.IndexFunc(known, func(old model.Check) bool { return old.ID == check.ID && old.Log != "" }); at >= 0 {
			checks[i].Log = known[at].Log
		} else if failures <= maxExplainedChecks {
			group.Go(func() error {
				return c.api.GetRaw(ctx, jobRoute(check)+"/trace", func(log io.Reader) (err error) {
					checks[i].Log, err = logEnd(log)
					return err
				})
			})
		}
	}
	_ = group.Wait()
}

func (c *client) Rerun(ctx context.Context, _ model.Repository, check model.Check) error {
	if err := c.refuseJob(); err != nil {
		return err
	}
	return c.api.Send(ctx, http.MethodPost, jobRoute(check)+"/retry", nil, nil)
}

func jobRoute(check model.Check) string {
	project, id, _ := strings.Cut(check.Job, "/")
	return projectRoute(project) + "/jobs/" + escape(id)
}
