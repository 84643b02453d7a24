package azure

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/git"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

func (c *client) Standing(ctx context.Context, pr model.PullRequest) (model.Standing, error) {
	t, err := c.reach(ctx, pr.ID)
	var standing model.Standing
	if err == nil {
		standing, err = t.standing(ctx)
	}
	if err != nil {
		return model.Standing{}, fmt.Errorf("read where %s stands: %w", pr.Ref, err)
	}
	return standing, nil
}

func (t target) standing(ctx context.Context) (model.Standing, error) {
	node, err := t.readNode(ctx)
	if err != nil {
		return model.Standing{}, err
	}
	iterations, err := t.readIterations(ctx)
	if err != nil {
		return model.Standing{}, err
	}
	evaluations, err := t.evaluations(ctx)
	if err != nil && !errors.Is(err, host.ErrForbidden) {
		return model.Standing{}, err
	}
	s := model.Standing{
		State: state(node), Draft: value(node.IsDraft), Head: iterations.last().source, BaseBranch: branch(node.TargetRefName),
		Methods: []model.MergeMethod{model.MergeCommit, model.MergeSquash, model.MergeRebase},
	}
	if trial := value(node.MergeStatus); trial == "succeeded" || trial == "conflicts" {
		s.Mergeable = new(trial == "succeeded")
	}
	if node.AutoCompleteSetBy != nil {
		s.AutoMerge = methodOf(value(value(node.CompletionOptions).MergeStrategy))
	}
	for _, label := range value(node.Labels) {
		s.Labels = append(s.Labels, value(label.Name))
	}
	applyPolicies(&s, evaluations, value(node.Reviewers))
	knowsPolicies := err == nil
	s.Ready = knowsPolicies && value(s.Mergeable) && !s.Blocked
	s.Stack, err = t.stack(ctx, node, s.Head)
	return s, err
}

func applyPolicies(s *model.Standing, evaluations []evaluation, reviewers []git.IdentityRefWithVote) {
	var needsReview, lacksReview, objected bool
	for _, e := range evaluations {
		if !e.Configuration.IsBlocking {
			continue
		}
		s.Blocked = s.Blocked || (e.unmet() && e.kind() != strategyPolicy)
		switch {
		case e.isCheck():
			s.RequiredChecks = append(s.RequiredChecks, e.name())
		case e.kind() == commentsPolicy:
			s.MustResolve = true
		case e.kind() == strategyPolicy:
			s.Methods = slices.DeleteFunc(s.Methods, func(method model.MergeMethod) bool { return !e.allows(method) })
		default:
			needsReview = true
			lacksReview = lacksReview || e.unmet()
		}
	}
	for _, reviewer := range reviewers {
		required := value(reviewer.IsRequired)
		needsReview = needsReview || required
		lacksReview = lacksReview || (required && value(reviewer.Vote) <= 0)
		objected = objected || value(reviewer.Vote) < 0
	}
	s.Blocked = s.Blocked || lacksReview
	switch {
	case lacksReview && objected:
		s.Decision = "CHANGES_REQUESTED"
	case lacksReview:
		s.Decision = "REVIEW_REQUIRED"
	case needsReview:
		s.Decision = "APPROVED"
	}
}

// stack gives the other entries the heads of their last trial merges.
func (t target) stack(ctx context.Context, node git.GitPullRequest, head string) (model.Stack, error) {
	repo, err := read(ctx, t.o, t.o.git.GetRepository, git.GetRepositoryArgs{Project: &t.project, RepositoryId: &t.repository})
	if err != nil {
		return model.Stack{}, err
	}
	others, err := t.o.search(ctx, t.project, t.repository, git.GitPullRequestSearchCriteria{})
	slices.Reverse(others)
	others = slices.DeleteFunc(others, func(other git.GitPullRequest) bool { return value(other.PullRequestId) == t.number })
	builtOn := func(above, below git.GitPullRequest) bool {
		base := value(above.TargetRefName)
		return base == value(below.SourceRefName) && below.ForkSource == nil && base != value(repo.DefaultBranch)
	}
	node.LastMergeSourceCommit = &git.GitCommitRef{CommitId: &head}
	chain := host.Chain(node, others, builtOn)
	return model.Stack{Entries: host.Convert(chain, func(n git.GitPullRequest) model.StackEntry {
		return model.StackEntry{
			Number: value(n.PullRequestId), Title: value(n.Title), Head: value(value(n.LastMergeSourceCommit).CommitId), BaseBranch: branch(n.TargetRefName),
		}
	})}, err
}
