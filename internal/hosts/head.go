package hosts

import (
	"context"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/model"
)

// headRef is the ref under which a host keeps a pull request's head.
func headRef(pr model.PullRequestRef) string {
	switch pr.Repository.Kind {
	case model.GitLab:
		return fmt.Sprintf("refs/merge-requests/%d/head", pr.Number)
	case model.Azure: // which has only the trial merge, a child of the head
		return fmt.Sprintf("refs/pull/%d/merge", pr.Number)
	}
	return fmt.Sprintf("refs/pull/%d/head", pr.Number)
}

// FetchHead sees to it that a clone has one of a pull request's heads. It writes no ref.
func (h *Hosts) FetchHead(ctx context.Context, clone *git.Repo, pr model.PullRequestRef, commit string) error {
	if clone.HasCommit(ctx, commit) {
		return nil
	}
	remotes, err := h.Remotes(ctx, clone)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(remotes, func(r Remote) bool { return r.Repository.Is(pr.Repository) })
	if i < 0 {
		return fmt.Errorf("no remote of this clone is %s; go to a clone of it, or run `%s`", pr.Repository, CloneCommand(pr.Repository))
	}
	// Not every server gives a commit by its id.
	for _, name := range []string{commit, headRef(pr)} {
		err = clone.Fetch(ctx, remotes[i].Name, name)
		if clone.HasCommit(ctx, commit) {
			return nil
		}
	}
	if err != nil {
		return fmt.Errorf("fetch %s: %w", pr, err)
	}
	return fmt.Errorf("the commit %.7s of %s is gone; run `gh grippy sync` for its new head", commit, pr)
}
