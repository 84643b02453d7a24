package model

import "slices"

// Standing is where a pull request stands on its way to being merged. What the
// host or the token does not tell is left zero.
type Standing struct {
	// These four are as they were at this reading, which is later than the pull request's.
	State      string `json:"state"`
	Draft      bool   `json:"draft,omitempty"`
	Head       string `json:"head"`
	BaseBranch string `json:"base_branch"`

	// Mergeable is false for a conflict, and nil until the host has tried.
	Mergeable *bool `json:"mergeable,omitempty"`
	// Ready is the host's word that it would merge now, and Blocked that a rule forbids it.
	Ready   bool `json:"ready,omitempty"`
	Blocked bool `json:"blocked,omitempty"`
	// Behind is set when the branch must first be brought up to date with its base.
	Behind bool `json:"behind,omitempty"`
	// Decision is APPROVED, CHANGES_REQUESTED or REVIEW_REQUIRED, and empty where
	// no review is required.
	Decision string `json:"decision,omitempty"`
	// RequiredChecks names the checks that must pass, also those that have not begun.
	RequiredChecks []string `json:"required_checks,omitempty"`
	// MustResolve is set when every thread must be resolved first.
	MustResolve bool `json:"must_resolve,omitempty"`

	Labels []string `json:"labels,omitempty"`
	// Issues are those that the merge would close.
	Issues []Issue `json:"issues,omitempty"`
	Stack  Stack   `json:"stack,omitzero"`

	// Methods are the ways of merging that are allowed, the user's usual one first.
	Methods []MergeMethod `json:"methods,omitempty"`
	// ReadOnly is set when the user may not merge in this repository.
	ReadOnly bool `json:"read_only,omitempty"`
	// NoAutoMerge is set when the repository forbids auto-merge.
	NoAutoMerge bool `json:"no_auto_merge,omitempty"`
	// AutoMerge is the method by which it is set to merge once it may.
	AutoMerge MergeMethod `json:"auto_merge,omitempty"`
	// MergeQueue is set when the base takes merges through a queue, and Queued
	// while the pull request is in it.
	MergeQueue bool `json:"merge_queue,omitempty"`
	Queued     bool `json:"queued,omitempty"`
}

// An Issue is one that a pull request is linked to.
type Issue struct {
	Repository Repository `json:"repository"`
	Number     int        `json:"number"`
	Title      string     `json:"title"`
}

// A MergeMethod is a way of bringing a pull request into its base.
type MergeMethod string

// The merge methods.
const (
	MergeCommit MergeMethod = "merge"
	MergeSquash MergeMethod = "squash"
	MergeRebase MergeMethod = "rebase"
)

// A Stack is pull requests of one repository, each based on the branch of the one below.
type Stack struct {
	// Entries is bottom first, and empty for a pull request that stands alone.
	Entries []StackEntry `json:"entries,omitempty"`
	// Native is set when the host itself keeps the stack. Merging one of its pull
	// requests then merges all those below.
	Native bool `json:"native,omitempty"`
}

// A StackEntry is one pull request of a stack.
type StackEntry struct {
	Number     int    `json:"number"`
	Title      string `json:"title"`
	Head       string `json:"head"`
	BaseBranch string `json:"base_branch"`
}

// Index is a pull request's place in Entries, or -1.
func (s Stack) Index(number int) int {
	return slices.IndexFunc(s.Entries, func(e StackEntry) bool { return e.Number == number })
}

// Below returns the entries under a pull request, bottom first.
func (s Stack) Below(number int) []StackEntry { return s.Entries[:max(s.Index(number), 0)] }
