package gitea

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
	"github.com/gh-grippy/gh-grippy/model"
)

// Checks reads the head's statuses, which is also what Gitea Actions reports.
func (c *Client) Checks(ctx context.Context, pr model.PullRequest) ([]model.Check, error) {
	path := fmt.Sprintf("repos/%s/commits/%s/status", pr.Ref.Repository, url.PathEscape(pr.Head))
	statuses, err := listIn(ctx, c, path, func(page struct{ Statuses []sdk.Status }) []sdk.Status { return page.Statuses })
	slices.SortFunc(statuses, func(a, b sdk.Status) int { return cmp.Compare(a.Context, b.Context) })
	return host.Convert(statuses, c.check), err
}

// check never reads a word that it does not know as passing. A warning stops a merge
// as a failure does.
func (c *Client) check(s sdk.Status) model.Check {
	state := map[sdk.StatusState]model.CheckState{
		"success": model.CheckPassed, "skipped": model.CheckSkipped,
		"failure": model.CheckFailed, "error": model.CheckFailed, "warning": model.CheckFailed,
	}[s.State]
	check := model.Check{ID: fmt.Sprint(s.Context, "/", s.ID), Name: s.Context, State: cmp.Or(state, model.CheckPending), URL: s.TargetURL, Summary: s.Description}
	if strings.HasPrefix(check.URL, "/") { // as Actions writes it
		server := c.site
		server.Host, _, _ = strings.Cut(server.Host, "/")
		check.URL = server.URL() + check.URL
	}
	return check
}

// Standing cannot tell the issues that a merge would close.
func (c *Client) Standing(ctx context.Context, pr model.PullRequest) (model.Standing, error) {
	var p pullReply
	var err error
	// Gitea calls a pull request unmergeable while it is still trying, and a draft always.
	poll(ctx, 4, func() bool {
		p, err = c.pullOf(ctx, pr.Ref)
		return err != nil || p.hasBeenTried()
	})
	if err != nil {
		return model.Standing{}, fmt.Errorf("read where %s stands: %w", pr.Ref, err)
	}
	repo := p.Base.Repository
	s := model.Standing{
		State: p.state(), Draft: p.Draft, Head: p.Head.Sha, BaseBranch: p.Base.Name, Methods: methods(repo),
		ReadOnly: repo.Permissions != nil && !repo.Permissions.Push,
		Labels:   host.Convert(p.Labels, func(l *sdk.Label) string { return l.Name }),
	}
	if p.State != sdk.StateOpen {
		return s, nil
	}
	if !p.Draft {
		s.Mergeable = &p.Mergeable
	}
	if err := errors.Join(c.readRules(ctx, pr, &s), c.readSchedule(ctx, p.at, &s), c.readStack(ctx, pr.Ref, p, &s)); err != nil {
		return model.Standing{}, fmt.Errorf("read where %s stands: %w", pr.Ref, err)
	}
	return s, nil
}

func (p pullReply) hasBeenTried() bool { return p.Mergeable || p.Draft || p.State != sdk.StateOpen }

func methods(repo *sdk.Repository) []model.MergeMethod {
	allowed := map[model.MergeMethod]bool{model.MergeCommit: repo.AllowMerge, model.MergeSquash: repo.AllowSquash, model.MergeRebase: repo.AllowRebase}
	var list []model.MergeMethod
	for _, method := range []model.MergeMethod{model.MergeMethod(repo.DefaultMergeStyle), model.MergeCommit, model.MergeSquash, model.MergeRebase} {
		if allowed[method] && !slices.Contains(list, method) {
			list = append(list, method)
		}
	}
	return list
}

// readRules has what a branch shows of its protection, which only administrators see whole.
func (c *Client) readRules(ctx context.Context, pr model.PullRequest, s *model.Standing) error {
	branch, err := read(ctx, c, func(client *sdk.Client) (*sdk.Branch, *sdk.Response, error) {
		return client.GetRepoBranch(pr.Ref.Repository.Owner, pr.Ref.Repository.Name, s.BaseBranch)
	})
	if rest.Status(err) != 0 {
		return nil
	} else if err != nil {
		return err
	}
	if branch.RequiredApprovals > 0 {
		s.Decision = decision(pr.Reviews, int(branch.RequiredApprovals))
	}
	if !branch.EnableStatusCheck || len(branch.StatusCheckContexts) == 0 {
		return nil
	}
	checks, err := c.Checks(ctx, pr)
	for _, pattern := range branch.StatusCheckContexts {
		s.RequiredChecks = append(s.RequiredChecks, matching(pattern, checks)...)
	}
	slices.Sort(s.RequiredChecks)
	s.RequiredChecks = slices.Compact(s.RequiredChecks)
	return err
}

// matching names the checks that a pattern requires, or else the pattern itself. Its *
// crosses slashes.
func matching(pattern string, checks []model.Check) (names []string) {
	flat := strings.NewReplacer("/", "\x00").Replace
	for _, check := range checks {
		if matches, _ := path.Match(flat(pattern), flat(check.Name)); matches {
			names = append(names, check.Name)
		}
	}
	if names == nil {
		return []string{pattern}
	}
	return names
}

// verdicts keeps each reviewer's last approval or request for changes, unless that is dismissed.
func verdicts(reviews []model.Review) (standing []model.Review) {
	for _, r := range reviews {
		if r.State == "COMMENTED" || r.Pending {
			continue
		}
		standing = slices.DeleteFunc(standing, func(earlier model.Review) bool { return earlier.Author == r.Author })
		if r.State != "DISMISSED" {
			standing = append(standing, r)
		}
	}
	return standing
}

func objects(r model.Review) bool { return r.State == "CHANGES_REQUESTED" }

func decision(reviews []model.Review, required int) string {
	switch standing := verdicts(reviews); {
	case slices.ContainsFunc(standing, objects):
		return "CHANGES_REQUESTED"
	case len(standing) < required:
		return "REVIEW_REQUIRED"
	}
	return "APPROVED"
}

// readSchedule finds an auto-merge in the timeline, which does not give its method.
func (c *Client) readSchedule(ctx context.Context, at pull, s *model.Standing) error {
	timeline, err := c.timeline(ctx, at)
	for _, e := range timeline {
		switch e.Type {
		case "pull_scheduled_merge":
			s.AutoMerge = append(s.Methods, model.MergeCommit)[0]
		case "pull_cancel_scheduled_merge":
			s.AutoMerge = ""
		}
	}
	return err
}

// readStack follows the branches through the open pull requests. That list is costly,
// so a pull request into the default branch first asks whether any is based on it.
func (c *Client) readStack(ctx context.Context, ref model.PullRequestRef, p pullReply, s *model.Standing) error {
	trunk := p.Base.Repository.DefaultBranch
	if p.Base.Name == trunk {
		var above []sdk.PullRequest
		path := fmt.Sprintf("repos/%s/pulls?state=open&limit=1&page=1&base_branch=%s", ref.Repository, url.QueryEscape(p.Head.Name))
		if _, err := c.api.Get(ctx, path, &above); err != nil || len(above) == 0 {
			return err
		}
	}
	open, err := c.openPulls(ctx, ref.Repository)
	slices.Reverse(open)
	others := slices.DeleteFunc(open, func(other sdk.PullRequest) bool { return other.Index == p.Index })
	builtOn := func(above, below sdk.PullRequest) bool {
		return below.Head.RepoID == below.Base.RepoID && below.Head.Name == above.Base.Name && below.Head.Name != trunk
	}
	s.Stack.Entries = host.Convert(host.Chain(*p.PullRequest, others, builtOn), func(e sdk.PullRequest) model.StackEntry {
		return model.StackEntry{Number: int(e.Index), Title: e.Title, Head: e.Head.Sha, BaseBranch: e.Base.Name}
	})
	return err
}

// Merge asks again only while Gitea says that it is still checking, when nothing was done.
func (c *Client) Merge(ctx context.Context, pr model.PullRequest, o host.MergeOptions) (host.MergeOutcome, error) {
	option := sdk.MergePullRequestOption{Style: sdk.MergeStyle(o.Method), HeadCommitId: pr.Head, MergeWhenChecksSucceed: o.Auto}
	if o.Auto { // which Gitea would schedule whatever the head
		if head, err := c.Head(ctx, pr.ID); err != nil || head != pr.Head {
			return "", cmp.Or(err, fmt.Errorf("%w: its head has moved", host.ErrRefused))
		}
	}
	outcome := host.Merged
	var err error
	poll(ctx, 6, func() bool {
		err = c.change(ctx, func(s *sdk.Client) (*sdk.Response, error) {
			_, response, err := s.MergePullRequest(pr.Ref.Repository.Owner, pr.Ref.Repository.Name, int64(pr.Ref.Number), option)
			if err == nil && response.StatusCode == http.StatusCreated {
				outcome = host.MergeScheduled
			}
			return response, err
		})
		return rest.Status(err) != http.StatusMethodNotAllowed || !strings.Contains(rest.Message(err), "try again later")
	})
	if err != nil {
		return "", err
	}
	return outcome, nil
}

// Rerun has no call, so no check has a Job.
func (c *Client) Rerun(context.Context, model.Repository, model.Check) error {
	return host.ErrUnsupported
}
