package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A Push is the commits that one ref is about to bring to a remote.
type Push struct {
	// Local is the branch that they come from, or empty if they were named in
	// some other way. Remote is the branch or other ref that they go to.
	Local, Remote string
	Head          string
	// Commits are those that the remote lacks, newest first.
	Commits []string

	// bases are the commits on the remote that Commits are built on.
	bases []string
}

// Pushes reads the lines that git gives a pre-push hook. It leaves out deletions,
// tags, notes and refs that bring no new commit.
func (r *Repo) Pushes(ctx context.Context, remote string, lines io.Reader) ([]Push, error) {
	var pushes []Push
	scanner := bufio.NewScanner(lines)
	for number := 1; scanner.Scan(); number++ {
		// The first field is as the user typed it, so it may hold spaces.
		fields := strings.Fields(scanner.Text())
		if len(fields) == 0 {
			continue
		} else if len(fields) < 4 {
			return nil, fmt.Errorf("line %d of the input is not LOCAL-REF LOCAL-ID REMOTE-REF REMOTE-ID, which git gives a pre-push hook", number)
		}
		localRef := fields[0]
		last := fields[len(fields)-3:]
		localID := emptyIfZeros(last[0])
		remoteRef := last[1]
		remoteID := emptyIfZeros(last[2])
		if localID == "" || strings.HasPrefix(remoteRef, "refs/tags/") || strings.HasPrefix(remoteRef, "refs/notes/") {
			continue
		}
		push, err := r.push(ctx, remote, localID, remoteID)
		if err != nil {
			return nil, err
		}
		push.Local, err = r.pushedBranch(ctx, localRef)
		if err != nil {
			return nil, err
		}
		push.Remote = strings.TrimPrefix(remoteRef, "refs/heads/")
		if len(push.Commits) > 0 {
			pushes = append(pushes, push)
		}
	}
	return pushes, scanner.Err()
}

func (r *Repo) pushedBranch(ctx context.Context, ref string) (string, error) {
	if ref == "HEAD" {
		return r.Branch(ctx)
	}
	if branch, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
		return branch, nil
	}
	return "", nil
}

// push finds the commits of head that are neither on the remote nor merged into
// the default branch, of which a fork has only a stale copy.
func (r *Repo) push(ctx context.Context, remote, head, remoteID string) (Push, error) {
	head, err := r.Resolve(ctx, head)
	if err != nil {
		return Push{}, err
	}
	args := []string{"rev-list", "--boundary", "--topo-order", head, "--not", "--remotes=" + remote + "/*"}
	// A forced push may overwrite a commit that was never fetched.
	if overwritten, err := r.lookUp(ctx, remoteID); err == nil && overwritten != "" {
		args = append(args, overwritten)
	}
	main, err := r.defaultBranch(ctx)
	if err != nil {
		return Push{}, err
	}
	if main.remote != "" {
		args = append(args, main.ref)
	}
	out, err := r.output(ctx, append(args, "--")...)
	push := Push{Head: head}
	for id := range strings.FieldsSeq(string(out)) {
		if base, isBase := strings.CutPrefix(id, "-"); isBase {
			push.bases = append(push.bases, base)
		} else {
			push.Commits = append(push.Commits, id)
		}
	}
	return push, err
}

// Pushed compares a push's head with what the remote has. After a merge there
// are several such commits, and only files that differ from them all are new.
func (r *Repo) Pushed(ctx context.Context, push Push) (*Comparison, error) {
	if len(push.bases) == 0 {
		return r.Between(ctx, "", push.Head)
	}
	out, err := r.output(ctx, append([]string{"merge-base", "--independent"}, push.bases...)...)
	if err != nil {
		return nil, err
	}
	bases := strings.Fields(string(out))
	if err := r.defaultBranchFirst(ctx, bases); err != nil {
		return nil, err
	}
	c, err := r.Between(ctx, bases[0], push.Head)
	if err != nil {
		return nil, err
	}
	for _, base := range bases[1:] {
		paths, err := r.records(ctx, "diff-tree", "-r", "-z", "--name-only", base, push.Head, "--")
		if err != nil {
			c.Close()
			return nil, err
		}
		slices.Sort(paths)
		c.drop(func(e entry) bool {
			_, differs := slices.BinarySearch(paths, e.Path)
			return !differs
		})
	}
	return c, nil
}

// defaultBranchFirst puts first the base that keeps other people's lines out of
// the hunks.
func (r *Repo) defaultBranchFirst(ctx context.Context, bases []string) error {
	if len(bases) == 1 {
		return nil
	}
	main, err := r.defaultBranch(ctx)
	if err != nil || main.ref == "" {
		return err
	}
	for i, base := range bases {
		if merged, err := r.IsAncestor(ctx, base, main.ref); err != nil || merged {
			bases[0], bases[i] = bases[i], bases[0]
			return err
		}
	}
	return nil
}
