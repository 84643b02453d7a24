package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

// reflogReach is how many of a reflog's latest entries are read.
const reflogReach = 1000

// reflog lists a ref's entries, the newest first. A ref may well have none.
func (r *Repo) reflog(ctx context.Context, ref string) []string {
	entries, _ := r.records(ctx, "log", "--walk-reflogs", "--no-show-signature", "-z", "--format=%gs", "-n", strconv.Itoa(reflogReach), ref, "--")
	return entries
}

// FormerNames lists what a branch was called before, the latest name first.
func (r *Repo) FormerNames(ctx context.Context, branch string) (names []string) {
	for _, entry := range r.reflog(ctx, "refs/heads/"+branch) {
		if rename, ok := strings.CutPrefix(entry, "Branch: renamed refs/heads/"); ok {
			name, _, _ := strings.Cut(rename, " ")
			names = append(names, name)
		}
	}
	return names
}

// BranchedFrom names the branch from which another was first checked out, or is empty.
func (r *Repo) BranchedFrom(ctx context.Context, branch string) string {
	for _, entry := range slices.Backward(r.reflog(ctx, "HEAD")) {
		move, ok := strings.CutPrefix(entry, "checkout: moving from ")
		if from, to, _ := strings.Cut(move, " to "); ok && to == branch && from != branch {
			return from
		}
	}
	return ""
}

// HasBranch reports whether a local branch exists.
func (r *Repo) HasBranch(ctx context.Context, branch string) bool {
	return r.HasCommit(ctx, "refs/heads/"+branch)
}
