package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/model"
)

// ErrNoMergeBase means that two commits share no history in this clone.
var ErrNoMergeBase = errors.New("no common ancestor")

// lookUp returns the id of the commit that a revision names, or "".
func (r *Repo) lookUp(ctx context.Context, revision string) (string, error) {
	commit, err := r.objects.read(ctx, revision+"^{commit}")
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return commit.id, err
}

// Resolve returns the id of the commit that a revision names.
func (r *Repo) Resolve(ctx context.Context, revision string) (string, error) {
	id, err := r.lookUp(ctx, revision)
	if err == nil && id == "" {
		return "", fmt.Errorf("%q names no commit in this repository: check the spelling, or fetch it first", revision)
	}
	return id, err
}

func (r *Repo) resolvePair(ctx context.Context, a, b string) (first, second string, err error) {
	first, err = r.Resolve(ctx, a)
	if err != nil {
		return "", "", err
	}
	second, err = r.Resolve(ctx, b)
	return first, second, err
}

// HasCommit reports whether the repository holds a commit.
func (r *Repo) HasCommit(ctx context.Context, id string) bool {
	_, err := r.Resolve(ctx, id)
	return err == nil
}

// MergeBase returns the best common ancestor of two commits, or ErrNoMergeBase.
func (r *Repo) MergeBase(ctx context.Context, a, b string) (string, error) {
	id, err := r.line(ctx, "merge-base", "--end-of-options", a, b)
	if exitedWithOne(err) {
		return "", fmt.Errorf("%s and %s have %w; if this clone is shallow, run git fetch --unshallow", a, b, ErrNoMergeBase)
	}
	return id, err
}

// IsAncestor reports whether b is a or descends from it.
func (r *Repo) IsAncestor(ctx context.Context, a, b string) (bool, error) {
	_, err := r.output(ctx, "merge-base", "--is-ancestor", "--end-of-options", a, b)
	if exitedWithOne(err) {
		return false, nil
	}
	return err == nil, err
}

// Log lists the commits that head has and base lacks, oldest first. An empty
// base has no commits, and neither has an empty head.
func (r *Repo) Log(ctx context.Context, base, head string) ([]model.Commit, error) {
	if head == "" {
		return nil, nil
	}
	args := []string{"rev-list", "--reverse", "--topo-order", "--encoding=UTF-8",
		"--format=%x00%H%x00%an%x00%aI%x00%s%x00%b%x00", "--end-of-options", head}
	if base != "" {
		args = append(args, "^"+base)
	}
	out, err := r.output(ctx, append(args, "--")...)
	if err != nil {
		return nil, err
	}
	const width = 6 // the "commit" line that rev-list adds, then the five above
	var commits []model.Commit
	for f := strings.Split(string(out), "\x00"); len(f) > width; f = f[width:] {
		date, _ := time.Parse(time.RFC3339, f[3]) // git keeps commits with broken dates
		commits = append(commits, model.Commit{ID: f[1], Author: f[2], Date: date, Subject: f[4], Body: strings.TrimSpace(f[5])})
	}
	return commits, nil
}

// Fetch brings the objects of some refs or commit ids from a remote. It writes
// no ref and no FETCH_HEAD, and fails where git would ask for a password.
func (r *Repo) Fetch(ctx context.Context, remote string, refs ...string) error {
	if len(refs) == 0 {
		return nil
	}
	args := []string{"fetch", "--quiet", "--refmap=", "--no-tags", "--no-prune", "--no-write-fetch-head",
		"--no-recurse-submodules", "--no-auto-gc", "--no-write-commit-graph", "--end-of-options", remote}
	for _, ref := range refs {
		args = append(args, ref+":") // an empty destination, which no name can then add to
	}
	c := r.command(ctx, args...)
	// git 2.48 would otherwise write the ref of the remote's HEAD.
	c.Args = slices.Insert(c.Args, 1, "-c", "remote."+remote+".followRemoteHEAD=never")
	return c.explain(ctx, c.Run())
}
