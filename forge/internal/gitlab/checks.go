package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"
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
	pipeline, err := c.headPipeline(ctx, id, pr.Head)
	if pipeline == nil {
		return nil, err
	}
	jobs, err := list(ctx, c, func(page sdk.ListOptions, o option) ([]*sdk.Job, *sdk.Response, error) {
		return c.sdk.Jobs.ListPipelineJobs(pipeline.ProjectID, pipeline.ID, &sdk.ListJobsOptions{ListOptions: page}, o)
	})
	if err != nil {
		return nil, err
	}
	bridges, err := list(ctx, c, func(page sdk.ListOptions, o option) ([]*sdk.Bridge, *sdk.Response, error) {
		return c.sdk.Jobs.ListPipelineBridges(pipeline.ProjectID, pipeline.ID, &sdk.ListJobsOptions{ListOptions: page}, o)
	})
	if err != nil {
		return nil, err
	}
	checks := host.Convert(bridges, func(b *sdk.Bridge) model.Check {
		return jobCheck(&sdk.Job{ID: b.ID, Name: b.Name, Status: b.Status, AllowFailure: b.AllowFailure, FailureReason: b.FailureReason, WebURL: b.WebURL})
	})
	for _, job := range jobs {
		check := jobCheck(job)
		check.Job = fmt.Sprint(pipeline.ProjectID, "/", job.ID) // a fork's pipeline is in the fork
		checks = append(checks, check)
	}
	slices.Reverse(checks)
	return withPipeline(checks, pipeline), nil
}

// headPipeline is nil if the head has none. After a push GitLab still names the last
// one, and that of a merged result ran on a commit of which the head is a parent.
func (c *client) headPipeline(ctx context.Context, id address, head string) (*sdk.Pipeline, error) {
	mr, err := c.mergeRequest(ctx, id.project, id.iid)
	pipeline := mr.HeadPipeline
	if pipeline == nil || pipeline.SHA == head {
		return pipeline, err
	}
	if !strings.HasSuffix(pipeline.Ref, "/merge") && !strings.HasSuffix(pipeline.Ref, "/train") {
		return nil, nil
	}
	merged, err := get(ctx, c, func(o option) (*sdk.Commit, *sdk.Response, error) {
		return c.sdk.Commits.GetCommit(pipeline.ProjectID, pipeline.SHA, nil, o)
	})
	if !slices.Contains(merged.ParentIDs, head) {
		return nil, err
	}
	return pipeline, nil
}

func jobCheck(job *sdk.Job) model.Check {
	check := model.Check{
		ID: fmt.Sprint("job/", job.ID), Name: job.Name, URL: job.WebURL,
		State: checkState(job.Status), Summary: strings.ReplaceAll(job.FailureReason, "_", " "),
	}
	switch {
	case job.AllowFailure && check.State == model.CheckFailed:
		check.State = model.CheckSkipped
		check.Summary = "failed, which is allowed"
	case job.AllowFailure && job.Status == "manual":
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
func withPipeline(checks []model.Check, p *sdk.Pipeline) []model.Check {
	whole := model.Check{ID: fmt.Sprint("pipeline/", p.ID), Name: pipelineCheck, State: checkState(p.Status), URL: p.WebURL, Summary: p.YamlErrors}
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
				return c.api.GetRaw(ctx, "projects/"+strings.Replace(check.Job, "/", "/jobs/", 1)+"/trace", func(log io.Reader) (err error) {
					checks[i].Log, err = logEnd(log)
					return err
				})
			})
		}
	}
	_ = group.Wait()
}

func (c *client) Rerun(ctx context.Context, _ model.Repository, check model.Check) error {
	var project, job int64
	if _, err := fmt.Sscanf(check.Job, "%d/%d", &project, &job); err != nil || c.asJob {
		return cmp.Or(c.refuseJob(), host.ErrUnsupported)
	}
	_, err := write(ctx, c, func(o option) (*sdk.Job, *sdk.Response, error) { return c.sdk.Jobs.RetryJob(project, job, o) })
	return err
}
