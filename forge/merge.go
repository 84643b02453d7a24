package forge

import (
	"context"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// MergeOptions give the Method, and with Auto have the host merge once nothing blocks.
type MergeOptions = host.MergeOptions

// A MergeOutcome is what the host did when asked to merge.
type MergeOutcome = host.MergeOutcome

// The outcomes.
const (
	Merged = host.Merged
	// MergeQueued means that the pull request is in the merge queue.
	MergeQueued = host.MergeQueued
	// MergeScheduled means that auto-merge is on.
	MergeScheduled = host.MergeScheduled
	// MergeUnderWay means that the host had not finished when the waiting ended.
	MergeUnderWay = host.MergeUnderWay
)

// Merge merges a pull request, provided that its head is still pr.Head. It goes by
// pr.Standing for whether that takes a merge queue, or merges a stack. It is sent
// once: after ErrOutcomeUnknown, read Standing before trying again.
func (c *Client) Merge(ctx context.Context, pr model.PullRequest, o MergeOptions) (MergeOutcome, error) {
	if c.refuseWrites != nil {
		return "", c.refuseWrites
	}
	return public(c.host.Merge(ctx, pr, o))
}

// Rerun starts a check's job again. The check must have a Job.
func (c *Client) Rerun(ctx context.Context, repo model.Repository, check model.Check) error {
	if c.refuseWrites != nil {
		return c.refuseWrites
	}
	return publicError(c.host.Rerun(ctx, repo, check))
}
