package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
)

var errNoWorktree = errors.New("there is no working tree here: run this in a checkout, or give a range such as main..feature")

// Worktree compares the working tree, untracked files included, with the merge
// base of HEAD and base. An empty base is the default branch. If nothing
// differs, the comparison is of the last commit.
func (r *Repo) Worktree(ctx context.Context, base string) (*Comparison, error) {
	if base == "" {
		return r.compareOnce(ctx, "")
	}
	return r.worktree(ctx, base)
}

func (r *Repo) worktree(ctx context.Context, base string) (*Comparison, error) {
	if r.bare {
		return nil, errNoWorktree
	}
	untracked := background(func() ([]string, error) {
		return r.records(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	})
	baseRef := background(func() (string, error) { return r.baseRef(ctx, base) })
	head, headErr := r.lookUp(ctx, "HEAD")
	ref, err := baseRef()
	if err := cmp.Or(headErr, err); err != nil {
		return nil, err
	}

	from := head
	note := ""
	if head != "" && ref != "" {
		switch forked, err := r.MergeBase(ctx, ref, "HEAD"); {
		case err == nil:
			from = forked
		case base != "" || !errors.Is(err, ErrNoMergeBase):
			return nil, err
		default:
			note = "The branch's earlier commits are not shown: " + err.Error() + "."
		}
	}
	c, err := r.compare(ctx, from, head, inWorktree)
	if err != nil {
		return nil, err
	}
	if err := c.addWorkingFiles(ctx, untracked); err != nil {
		c.Close()
		return nil, err
	}
	if len(c.listed) == 0 && head != "" {
		c.Close()
		c, err = r.Commit(ctx, head)
		if err != nil {
			return nil, err
		}
		c.lastCommit = true
		note = cmp.Or(note, "Nothing differs from the base, so this is the last commit.")
	}
	c.note = note
	return c, nil
}

// baseRef finds what the user means by a base, or "" if there is no default.
func (r *Repo) baseRef(ctx context.Context, base string) (string, error) {
	if base == "" {
		b, err := r.defaultBranch(ctx)
		return b.ref, err
	}
	_, unknown := r.Resolve(ctx, base)
	if unknown == nil {
		return base, nil
	}
	// As with git checkout, a branch need not have been checked out before.
	if ref, err := r.BaseRef(ctx, base); err != nil || ref != "" {
		return ref, err
	}
	return "", unknown
}

// Staged compares the index with HEAD.
func (r *Repo) Staged(ctx context.Context) (*Comparison, error) {
	if r.bare {
		return nil, errNoWorktree
	}
	head, err := r.lookUp(ctx, "HEAD")
	if err != nil {
		return nil, err
	}
	return r.compare(ctx, head, head, inIndex)
}

// Range compares as git diff does: "A..B" is A with B, "A...B" is their merge
// base with B, and a side left out is HEAD.
func (r *Repo) Range(ctx context.Context, spec string) (*Comparison, error) {
	if !strings.Contains(spec, "..") {
		return nil, fmt.Errorf("%q is not a range: write A..B or A...B", spec)
	}
	return r.compareOnce(ctx, spec)
}

func (r *Repo) rangeOf(ctx context.Context, spec string) (*Comparison, error) {
	left, right, _ := strings.Cut(spec, "..")
	right, fromMergeBase := strings.CutPrefix(right, ".")
	left = cmp.Or(left, "HEAD")
	right = cmp.Or(right, "HEAD")
	if !fromMergeBase {
		return r.Between(ctx, left, right)
	}
	mergeBase := background(func() (string, error) { return r.MergeBase(ctx, left, right) })
	_, head, unknown := r.resolvePair(ctx, left, right)
	base, err := mergeBase()
	if err := cmp.Or(unknown, err); err != nil {
		return nil, err
	}
	return r.compare(ctx, base, head, inCommit)
}

// OneCommit is Commit for a revision as the user typed it.
func (r *Repo) OneCommit(ctx context.Context, name string) (*Comparison, error) {
	revision, err := r.Revision(ctx, name)
	if err != nil {
		return nil, err
	}
	if revision.WorkingCopy {
		head, err := r.lookUp(ctx, "HEAD")
		if err != nil {
			return nil, err
		}
		c, err := r.worktree(ctx, head)
		if err != nil || !c.lastCommit {
			return c, err
		}
		c.Close()
		return r.Between(ctx, head, head)
	}
	return r.Commit(ctx, revision.Commit)
}

// OneBranch compares a branch, which need not be checked out, with its merge base
// with base. An empty base is the default branch.
func (r *Repo) OneBranch(ctx context.Context, name, base string) (*Comparison, error) {
	tip := "refs/heads/" + name
	if !r.HasCommit(ctx, tip) {
		tracked, err := r.BaseRef(ctx, name)
		if err != nil {
			return nil, err
		}
		tip = cmp.Or(tracked, "refs/remotes/"+name)
	}
	head, err := r.Resolve(ctx, tip)
	if err != nil {
		return nil, fmt.Errorf("there is no branch %q here: check the spelling, or fetch it first", name)
	}
	ref, err := r.baseRef(ctx, base)
	if err != nil {
		return nil, err
	}
	if ref == "" {
		return nil, errors.New("nothing says which branch is the default; name it with --base")
	}
	return r.rangeOf(ctx, ref+"..."+head)
}

// Between compares two commits as given. With an empty base, every file of
// head is new.
func (r *Repo) Between(ctx context.Context, base, head string) (*Comparison, error) {
	head, err := r.Resolve(ctx, head)
	if err == nil && base != "" {
		base, err = r.Resolve(ctx, base)
	}
	if err != nil {
		return nil, err
	}
	return r.compare(ctx, base, head, inCommit)
}

// Commit compares a commit with its first parent, or with nothing if it has none.
func (r *Repo) Commit(ctx context.Context, id string) (*Comparison, error) {
	parent, err := r.lookUp(ctx, id+"^")
	if err != nil {
		return nil, err
	}
	return r.Between(ctx, parent, id)
}
