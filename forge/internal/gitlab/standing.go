package gitlab

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

func (c *client) Standing(ctx context.Context, pr model.PullRequest) (model.Standing, error) {
	id, err := parseID(pr.ID)
	if err != nil {
		return model.Standing{}, err
	}
	mr, err := c.mergeRequest(ctx, id.route())
	s := standing(mr)
	if err == nil && !c.asJob {
		err = c.completeStanding(ctx, mr, pr, &s)
	}
	if err != nil {
		return model.Standing{}, fmt.Errorf("read where %s stands: %w", pr.Ref, err)
	}
	return s, nil
}

// standing reads detailed_merge_status, which names only the first obstacle.
func standing(mr mergeRequest) model.Standing {
	status := mr.DetailedMergeStatus
	undecided := slices.Contains([]string{"", "unchecked", "checking", "preparing", "approvals_syncing"}, status)
	s := model.Standing{
		State: state(mr.State), Draft: mr.Draft, Head: mr.SHA, BaseBranch: mr.TargetBranch, Labels: mr.Labels,
		Ready: status == "mergeable", Blocked: status != "mergeable" && !undecided, Behind: status == "need_rebase",
		Decision: map[string]string{"not_approved": "REVIEW_REQUIRED", "requested_changes": changesRequested}[status],
		ReadOnly: !mr.User.CanMerge && mr.State == "opened",
	}
	if !undecided {
		s.Mergeable = new(!mr.HasConflicts && status != "conflict")
	}
	// has_conflicts is true too where a project wants the branch rebased.
	if s.Behind {
		s.Mergeable = new(true)
	}
	return s
}

func (c *client) completeStanding(ctx context.Context, mr mergeRequest, pr model.PullRequest, s *model.Standing) error {
	var group errgroup.Group
	group.Go(func() (err error) {
		s.Issues, err = c.closedIssues(ctx, addressOf(mr))
		return unlessHidden(err)
	})
	group.Go(func() error {
		project, err := c.project(ctx, mr.ProjectID)
		if err != nil {
			return unlessHidden(err)
		}
		s.MustResolve = project.MustResolve
		s.Methods = project.methods(mr.Squash)
		if mr.AutoMerge {
			s.AutoMerge = s.Methods[0]
		}
		if project.MustPass {
			s.RequiredChecks, err = c.requiredChecks(ctx, pr)
		}
		if err != nil {
			return err
		}
		s.Stack, err = c.stack(ctx, mr, project.DefaultBranch)
		return unlessHidden(err)
	})
	return group.Wait()
}

// methods has the project's one way of merging, and squashing where that is a choice.
func (p project) methods(squashChosen bool) []model.MergeMethod {
	plain := model.MergeCommit
	if p.MergeMethod == "ff" {
		plain = model.MergeRebase
	}
	switch {
	case p.SquashOption == "never":
		return []model.MergeMethod{plain}
	case p.SquashOption == "always":
		return []model.MergeMethod{model.MergeSquash}
	case squashChosen:
		return []model.MergeMethod{model.MergeSquash, plain}
	}
	return []model.MergeMethod{plain, model.MergeSquash}
}

// requiredChecks names every job that can fail the pipeline, or the pipeline if it has not begun.
func (c *client) requiredChecks(ctx context.Context, pr model.PullRequest) ([]string, error) {
	checks, err := c.jobs(ctx, pr)
	if len(checks) == 0 {
		return []string{pipelineCheck}, unlessHidden(err)
	}
	checks = slices.DeleteFunc(checks, func(c model.Check) bool { return c.State == model.CheckSkipped })
	return host.Convert(checks, func(c model.Check) string { return c.Name }), nil
}

// closedIssues leaves out those of another tracker, which have no number.
func (c *client) closedIssues(ctx context.Context, id address) ([]model.Issue, error) {
	type entry struct {
		IID    int
		Title  string
		WebURL string `json:"web_url"`
	}
	listed, err := list[entry](ctx, c, id.route("closes_issues"), nil)
	var issues []model.Issue
	for _, issue := range listed {
		if project, _, ok := strings.Cut(strings.TrimPrefix(issue.WebURL, c.site.URL()+"/"), "/-/"); ok {
			issues = append(issues, model.Issue{Repository: c.repository(project), Number: issue.IID, Title: issue.Title})
		}
	}
	return issues, err
}
