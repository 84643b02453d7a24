package git

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Revision is one commit, with what Jujutsu knows of it, if anything.
type Revision struct {
	Commit string
	// Change is the id that it keeps when it is rewritten.
	Change string
	// WorkingCopy says that the working tree is this commit, and may be ahead of it.
	WorkingCopy bool

	parent string
}

// Colocated reports whether the working tree is also a Jujutsu workspace.
func (r *Repo) Colocated() bool {
	info, err := os.Stat(filepath.Join(r.Root, ".jj"))
	return err == nil && info.IsDir()
}

// askJujutsu reports false without jj, or unless a revset names exactly one commit.
func (r *Repo) askJujutsu(ctx context.Context, revset string) (Revision, bool) {
	if !r.Colocated() {
		return Revision{}, false
	}
	const template = `separate(" ", commit_id, change_id, current_working_copy, parents.map(|p| p.commit_id())) ++ "\n"`
	// Without --ignore-working-copy, jj would commit the working tree first.
	cmd := exec.CommandContext(ctx, "jj", "log", "--ignore-working-copy", "--no-pager", "--color=never", "--no-graph",
		"--config=ui.log-word-wrap=false", "--limit=2", "--revisions="+revset, "--template="+template)
	cmd.Dir = r.Root
	cmd.Env = r.env
	out, err := cmd.Output()
	fields := strings.Fields(string(out))
	if err != nil || len(fields) < 4 || strings.Count(string(out), "\n") != 1 {
		return Revision{}, false
	}
	return Revision{Commit: fields[0], Change: fields[1], WorkingCopy: fields[2] == "true", parent: fields[3]}, true
}

// Revision finds the commit that a name means to Jujutsu, or else to git.
func (r *Repo) Revision(ctx context.Context, name string) (Revision, error) {
	if known, ok := r.askJujutsu(ctx, name); ok {
		return known, nil
	}
	id, err := r.Resolve(ctx, name)
	if err != nil {
		return Revision{}, err
	}
	if known, ok := r.askJujutsu(ctx, id); ok {
		return known, nil
	}
	return Revision{Commit: id}, nil
}

// CurrentChange is the id of the Jujutsu change that Worktree shows against HEAD:
// the working copy or, while that is empty, its parent. It is "" if there is none.
func (r *Repo) CurrentChange(ctx context.Context) (string, error) {
	working, ok := r.askJujutsu(ctx, "@")
	if !ok {
		return "", nil
	}
	head, err := r.lookUp(ctx, "HEAD")
	if err != nil || head == "" {
		return working.Change, err
	}
	if head != working.parent { // git has moved HEAD, and jj has not heard yet
		return "", nil
	}
	comparison, err := r.worktree(ctx, head)
	if err != nil {
		return "", err
	}
	defer comparison.Close()
	if !comparison.IsLastCommit() {
		return working.Change, nil
	}
	parent, _ := r.askJujutsu(ctx, head)
	return parent.Change, nil
}
