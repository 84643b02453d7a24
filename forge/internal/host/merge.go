package host

import "github.com/gh-grippy/gh-grippy/model"

// MergeOptions say how to merge.
type MergeOptions struct {
	// Method is ignored by a merge queue, which has its own.
	Method model.MergeMethod
	// Auto has the host merge once nothing blocks.
	Auto bool
}

// A MergeOutcome is what the host did when asked to merge.
type MergeOutcome string

// The outcomes.
const (
	Merged MergeOutcome = "merged"
	// MergeQueued means that the pull request is in the merge queue.
	MergeQueued MergeOutcome = "queued"
	// MergeScheduled means that auto-merge is on.
	MergeScheduled MergeOutcome = "scheduled"
	// MergeUnderWay means that the host had not finished when the waiting ended.
	MergeUnderWay MergeOutcome = "merging"
)
