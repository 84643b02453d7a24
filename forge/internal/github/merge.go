package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	firstMergePoll   = 50 * time.Millisecond
	longestMergePoll = 2 * time.Second
	mergePatience    = 2 * time.Minute
)

// Merge merges a pull request, provided that its head is still pr.Head. It goes by
// pr.Standing for whether that takes a merge queue, or merges a stack. It is sent
// once: after ErrOutcomeUnknown, read Standing before trying again.
func (c *Client) Merge(ctx context.Context, pr model.PullRequest, o host.MergeOptions) (host.MergeOutcome, error) {
	var standing model.Standing
	if pr.Standing != nil {
		standing = *pr.Standing
	}
	if standing.Stack.Native && !o.Auto {
		return c.mergeStack(ctx, pr, o.Method, standing.MergeQueue)
	}
	write := mutation{name: "mergePullRequest", input: variables{"pullRequestId": pr.ID, "expectedHeadOid": pr.Head}}
	if !standing.MergeQueue {
		write.input["mergeMethod"] = strings.ToUpper(string(o.Method))
	}
	outcome := host.Merged
	switch {
	case o.Auto:
		write.name = "enablePullRequestAutoMerge"
		outcome = host.MergeScheduled
	case standing.MergeQueue:
		write.name = "enqueuePullRequest"
		outcome = host.MergeQueued
	}
	if err := c.send(ctx, write)[0].Err; err != nil {
		return "", err
	}
	return outcome, nil
}

type asyncMerge struct {
	Status  string
	Details struct{ Message, UUID string }
}

// mergeStack uses the one call that merges a stack, which answers before it has tried.
func (c *Client) mergeStack(ctx context.Context, pr model.PullRequest, method model.MergeMethod, queue bool) (host.MergeOutcome, error) {
	path := fmt.Sprintf("repos/%s/pulls/%d/merge-async", pr.Ref.Repository, pr.Ref.Number)
	body := variables{"sha": pr.Head}
	if !queue { // with a queue, a method makes it fail
		body["merge_method"] = method
	}
	var merge asyncMerge
	if err := c.sendJSON(ctx, http.MethodPut, path, body, &merge); err != nil {
		if failed, ok := errors.AsType[*statusError](err); ok && failed.code == http.StatusConflict {
			return host.MergeUnderWay, nil
		}
		return "", err
	}
	path += "/" + url.PathEscape(merge.Details.UUID)
	deadline := time.Now().Add(mergePatience)
	for wait := firstMergePoll; merge.Status == "pending" && time.Now().Before(deadline); wait = min(2*wait, longestMergePoll) {
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
		if err := c.getJSON(ctx, path, &merge); err != nil {
			break // it was accepted, so it must not be sent again
		}
	}
	switch merge.Status {
	case "merged":
		return host.Merged, nil
	case "enqueued":
		return host.MergeQueued, nil
	case "failed":
		return "", fmt.Errorf("%w: %s", host.ErrRefused, safetext.Line(merge.Details.Message))
	}
	return host.MergeUnderWay, nil
}

// Rerun starts a check's job again. The check must have a Job.
func (c *Client) Rerun(ctx context.Context, repo model.Repository, check model.Check) error {
	return c.sendJSON(ctx, http.MethodPost, fmt.Sprintf("repos/%s/actions/jobs/%s/rerun", repo, url.PathEscape(check.Job)), variables{}, nil)
}
