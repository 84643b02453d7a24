package git

import (
	"context"
	"path/filepath"
	"strings"
)

// A Checkout is one of a repository's working trees.
type Checkout struct {
	Dir, Head string
	Branch    string // empty when HEAD is detached
}

// Checkouts lists the working trees that are on disk.
func (r *Repo) Checkouts(ctx context.Context) ([]Checkout, error) {
	out, err := r.output(ctx, "worktree", "list", "--porcelain")
	var all []Checkout
	for block := range strings.SplitSeq(string(out), "\n\n") {
		fields := map[string]string{}
		for line := range strings.SplitSeq(block, "\n") {
			name, value, _ := strings.Cut(line, " ")
			fields[name] = value
		}
		if _, gone := fields["prunable"]; !gone && fields["HEAD"] != "" {
			all = append(all, Checkout{filepath.FromSlash(fields["worktree"]), fields["HEAD"], strings.TrimPrefix(fields["branch"], "refs/heads/")})
		}
	}
	return all, err
}
