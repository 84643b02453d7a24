package azure

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/git"
	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/webapi"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	completionPolls = 20
	completionPause = 500 * time.Millisecond
)

func strategyOf(method model.MergeMethod) git.GitPullRequestMergeStrategy {
	if method == model.MergeSquash || method == model.MergeRebase {
		return git.GitPullRequestMergeStrategy(method)
	}
	return git.GitPullRequestMergeStrategyValues.NoFastForward
}

func methodOf(strategy git.GitPullRequestMergeStrategy) model.MergeMethod {
	if strategy == "squash" || strategy == "rebase" {
		return model.MergeMethod(strategy)
	}
	return model.MergeCommit
}

// Merge completes a pull request. Auto-complete cannot be tied to a head, so that
// is read just before.
func (c *client) Merge(ctx context.Context, pr model.PullRequest, o host.MergeOptions) (host.MergeOutcome, error) {
	t, err := c.reach(ctx, pr.ID)
	if err != nil {
		return "", err
	}
	update := git.GitPullRequest{CompletionOptions: &git.GitPullRequestCompletionOptions{MergeStrategy: new(strategyOf(o.Method))}}
	if o.Auto {
		if head, err := c.Head(ctx, pr.ID); err != nil || head != pr.Head {
			return "", cmp.Or(err, host.ErrHeadMoved)
		}
		update.AutoCompleteSetBy = &webapi.IdentityRef{Id: new(t.o.viewer.id.String())}
	} else {
		update.Status = &git.PullRequestStatusValues.Completed
		update.LastMergeSourceCommit = &git.GitCommitRef{CommitId: &pr.Head}
	}
	node, err := write(ctx, t.o, t.o.git.UpdatePullRequest, git.UpdatePullRequestArgs{
		Project: &t.project, RepositoryId: &t.repository, PullRequestId: &t.number, GitPullRequestToUpdate: &update,
	})
	switch {
	case err != nil:
		return "", err
	case state(node) == "MERGED":
		return host.Merged, nil
	case o.Auto:
		return host.MergeScheduled, nil
	}
	return t.awaitCompletion(ctx)
}

// awaitCompletion is needed because the service answers before it has merged.
func (t target) awaitCompletion(ctx context.Context) (host.MergeOutcome, error) {
	for range completionPolls {
		node, err := t.readNode(ctx)
		switch trial := value(node.MergeStatus); {
		case err != nil:
			return "", fmt.Errorf("%w: %w", host.ErrOutcomeUnknown, err)
		case state(node) == "MERGED":
			return host.Merged, nil
		case trial == "conflicts", trial == "failure", trial == "rejectedByPolicy":
			return "", fmt.Errorf("%w: %s", host.ErrRefused, safetext.Line(cmp.Or(value(node.MergeFailureMessage), "the merge ended in "+string(trial))))
		}
		select {
		case <-ctx.Done():
		case <-time.After(completionPause):
		}
	}
	return host.MergeUnderWay, nil
}
