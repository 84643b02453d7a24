package git

import (
	"context"
	"strings"
)

// FormerNames lists what a branch was called before, the latest name first. It
// goes by the reflog, which a branch may well lack.
func (r *Repo) FormerNames(ctx context.Context, branch string) (names []string) {
	entries, _ := r.records(ctx, "log", "--walk-reflogs", "--no-show-signature", "-z", "--format=%gs", "--max-count=1000", "refs/heads/"+branch, "--")
	for _, entry := range entries {
		if rename, ok := strings.CutPrefix(entry, "Branch: renamed refs/heads/"); ok {
			name, _, _ := strings.Cut(rename, " ")
			names = append(names, name)
		}
	}
	return names
}

// HasBranch reports whether a local branch exists.
func (r *Repo) HasBranch(ctx context.Context, branch string) bool {
	return r.HasCommit(ctx, "refs/heads/"+branch)
}
