package git

import (
	"context"
	"path/filepath"
	"strings"
)

// A WorkingTree is one of those that share a repository.
type WorkingTree struct {
	Dir, Head string
	Branch    string // empty when HEAD is detached
}

// WorkingTrees lists the working trees that are on disk.
func (r *Repo) WorkingTrees(ctx context.Context) ([]WorkingTree, error) {
	out, err := r.output(ctx, "worktree", "list", "--porcelain")
	var all []WorkingTree
	for block := range strings.SplitSeq(string(out), "\n\n") {
		fields := map[string]string{}
		for line := range strings.SplitSeq(block, "\n") {
			name, value, _ := strings.Cut(line, " ")
			fields[name] = value
		}
		if _, gone := fields["prunable"]; !gone && fields["HEAD"] != "" {
			all = append(all, WorkingTree{filepath.FromSlash(fields["worktree"]), fields["HEAD"], strings.TrimPrefix(fields["branch"], "refs/heads/")})
		}
	}
	return all, err
}
