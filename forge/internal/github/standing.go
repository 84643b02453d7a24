package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cli/go-gh/v2/pkg/auth"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

type standingNode struct {
	stackEntryNode
	IsDraft, IsMergeQueueEnabled, IsInMergeQueue bool
	Mergeable, MergeStateStatus, ReviewDecision  string

	AutoMergeRequest        struct{ MergeMethod string }
	Labels                  page[struct{ Name string }]
	ClosingIssuesReferences page[struct {
		Number     int
		Title      string
		Repository repositoryNode
	}]
	Stack      stackNode
	Commits    lastCommit
	Protection struct {
		RefUpdateRule struct {
			RequiredStatusCheckContexts                           []string
			RequiresConversationResolution, RequiresLinearHistory bool
		}
	}
	Rulesets, Methods struct{ Rules page[ruleNode] }
}

type ruleNode struct {
	Type       string
	Parameters struct {
		RequiredStatusChecks           []struct{ Context string }
		RequiredReviewThreadResolution bool
		AllowedMergeMethods            []string
	}
}

type settingsNode struct {
	ViewerPermission, ViewerDefaultMergeMethod                 string
	MergeCommitAllowed, SquashMergeAllowed, RebaseMergeAllowed bool
	AutoMergeAllowed                                           *bool
	PullRequest                                                standingNode
}

// Standing reads what stands between a pull request and its merge. That takes one
// request, and more for a stack. What the server or the token lacks is left out.
func (c *Client) Standing(ctx context.Context, pr model.PullRequest) (model.Standing, error) {
	var reply struct {
		Chain      neighboursNode
		Repository settingsNode
	}
	text := document("standing")
	if auth.IsEnterprise(c.host) { // few have stacks, and being turned away costs a request
		text = without(text, "stack")
	}
	vars := stackVariables(pr.Ref, pr.BaseBranch, pr.HeadBranch)
	_, err := c.queryWhatItHas(ctx, text, vars, &reply)
	// A hidden field that cannot be null takes all its neighbours with it.
	for reply.Repository.PullRequest.State == "" {
		less := without(text, hiddenFields(err)...)
		if less == text {
			return model.Standing{}, fmt.Errorf("read where %s stands: %w", pr.Ref, cmp.Or(err, host.ErrNotFound))
		}
		text = less
		_, err = c.queryWhatItHas(ctx, text, vars, &reply)
	}
	if _, limited := errors.AsType[*host.RateLimitError](err); limited || errors.Is(err, host.ErrOffline) {
		return model.Standing{}, fmt.Errorf("read where %s stands: %w", pr.Ref, err)
	}
	standing := c.standing(reply.Repository)
	standing.Stack, err = c.stack(ctx, pr.Ref, reply.Repository.PullRequest, reply.Chain)
	if err != nil {
		return model.Standing{}, fmt.Errorf("read the stack of %s: %w", pr.Ref, err)
	}
	return standing, nil
}

func (c *Client) standing(repo settingsNode) model.Standing {
	n := repo.PullRequest
	s := model.Standing{
		State: n.State, Draft: n.IsDraft, Head: n.HeadRefOid, BaseBranch: n.BaseRefName,
		Ready:   slices.Contains([]string{"CLEAN", "HAS_HOOKS", "UNSTABLE"}, n.MergeStateStatus),
		Blocked: n.MergeStateStatus == "BLOCKED", Behind: n.MergeStateStatus == "BEHIND",
		Decision: n.ReviewDecision, RequiredChecks: n.requiredChecks(),
		MustResolve: n.Protection.RefUpdateRule.RequiresConversationResolution,
		Methods:     repo.methods(),
		ReadOnly:    repo.ViewerPermission == "READ" || strings.HasPrefix(repo.ViewerPermission, "TRIAGE"),
		NoAutoMerge: repo.AutoMergeAllowed != nil && !*repo.AutoMergeAllowed,
		AutoMerge:   model.MergeMethod(strings.ToLower(n.AutoMergeRequest.MergeMethod)),
		MergeQueue:  n.IsMergeQueueEnabled, Queued: n.IsInMergeQueue,
	}
	if n.Mergeable == "MERGEABLE" || n.Mergeable == "CONFLICTING" {
		s.Mergeable = new(n.Mergeable == "MERGEABLE")
	}
	for _, rule := range n.Rulesets.Rules.Nodes {
		s.MustResolve = s.MustResolve || rule.Parameters.RequiredReviewThreadResolution
	}
	for _, label := range n.Labels.Nodes {
		if label.Name != "" {
			s.Labels = append(s.Labels, label.Name)
		}
	}
	for _, issue := range n.ClosingIssuesReferences.Nodes {
		if issue.Number != 0 {
			s.Issues = append(s.Issues, model.Issue{Repository: c.repository(issue.Repository), Number: issue.Number, Title: issue.Title})
		}
	}
	return s
}

// requiredChecks reads the rules as well, since a check that has not begun is not listed.
func (n standingNode) requiredChecks() []string {
	names := slices.Clone(n.Protection.RefUpdateRule.RequiredStatusCheckContexts)
	for _, rule := range n.Rulesets.Rules.Nodes {
		for _, check := range rule.Parameters.RequiredStatusChecks {
			names = append(names, check.Context)
		}
	}
	for _, check := range n.Commits.rollup(n.HeadRefOid).Contexts.Nodes {
		if check.IsRequired {
			names = append(names, check.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// methods are those that both the repository and the base's rules allow.
func (repo settingsNode) methods() []model.MergeMethod {
	n := repo.PullRequest
	linear := n.Protection.RefUpdateRule.RequiresLinearHistory ||
		slices.ContainsFunc(n.Rulesets.Rules.Nodes, func(r ruleNode) bool { return r.Type == "REQUIRED_LINEAR_HISTORY" })
	allowed := map[string]bool{"MERGE": repo.MergeCommitAllowed && !linear, "SQUASH": repo.SquashMergeAllowed, "REBASE": repo.RebaseMergeAllowed}
	var methods []model.MergeMethod
	for _, name := range []string{repo.ViewerDefaultMergeMethod, "MERGE", "SQUASH", "REBASE"} {
		ruledOut := slices.ContainsFunc(n.Methods.Rules.Nodes, func(r ruleNode) bool {
			return len(r.Parameters.AllowedMergeMethods) > 0 && !slices.Contains(r.Parameters.AllowedMergeMethods, name)
		})
		if allowed[name] && !ruledOut {
			methods = append(methods, model.MergeMethod(strings.ToLower(name)))
		}
		delete(allowed, name)
	}
	return methods
}
