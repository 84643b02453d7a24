package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxCountedFiles is as far as GitHub's count of changed files is relied on.
const maxCountedFiles = 3000

// pullRequestSource prefers the clone, which is faster and can be searched.
func (a *App) pullRequestSource(ctx context.Context, client *forge.Client, pr model.PullRequest) (source, error) {
	if local, ok := a.compareInClone(ctx, pr.Ref.Repository, pr.Base, pr.Head); ok {
		// A shallow clone can find the wrong merge base, and then other files.
		if count := len(local.Change().Files); count == pr.ChangedFiles || count >= maxCountedFiles && pr.ChangedFiles >= maxCountedFiles {
			return local, nil
		}
		local.Close()
	}
	comparison, err := client.Changes(ctx, pr)
	return hostSource{comparison}, err
}

// commitsSource is what head changed since its merge base with base.
func (a *App) commitsSource(ctx context.Context, repo model.Repository, base, head string) (source, error) {
	if local, ok := a.compareInClone(ctx, repo, base, head); ok {
		return local, nil
	}
	client, err := a.github(repo.Host)
	if err != nil {
		return nil, err
	}
	comparison, err := client.Compare(ctx, repo, base, head)
	return hostSource{comparison}, err
}

// compareInClone fetches the two commits if this is a clone of the repository.
// Whatever stands in its way, the API can still answer.
func (a *App) compareInClone(ctx context.Context, hosted model.Repository, base, head string) (source, bool) {
	repo, err := a.repo()
	if err != nil {
		return nil, false
	}
	missing := slices.DeleteFunc([]string{base, head}, func(id string) bool { return repo.HasCommit(ctx, id) })
	if len(missing) > 0 && !a.fetchCommits(ctx, repo, hosted, missing) {
		return nil, false
	}
	mergeBase, err := repo.MergeBase(ctx, base, head)
	if err != nil {
		return nil, false
	}
	comparison, err := repo.Between(ctx, mergeBase, head)
	return gitSource{comparison}, err == nil
}

// fetchCommits asks by id, which reaches a fork's commits through the base
// repository and cannot be overtaken by a push.
func (a *App) fetchCommits(ctx context.Context, repo *git.Repo, hosted model.Repository, ids []string) bool {
	remotes, _ := hostedRemotes(ctx, repo)
	i := slices.IndexFunc(remotes, func(r hostedRemote) bool { return r.Repository.Is(hosted) })
	ctx, cancel := context.WithTimeout(ctx, a.Settings.GitHub.Timeout)
	defer cancel()
	return i >= 0 && repo.Fetch(ctx, remotes[i].Name, ids...) == nil
}

func (s *Session) hostedCommitChange(ctx context.Context, id string) (Excerpt, error) {
	from, err := s.app.commitsSource(ctx, s.target.Ref.Repository, id+"^", id)
	if err != nil {
		return Excerpt{}, err
	}
	return s.excerpt(ctx, from)
}

// A hostSource reads a change through GitHub's API.
type hostSource struct{ *forge.Comparison }

func (h hostSource) Tree(side model.Side) review.Tree { return hostTree{h.Comparison.Tree(side)} }

type hostTree struct{ *forge.Tree }

func (hostTree) Search(context.Context, string) ([]string, error) {
	return nil, fmt.Errorf("searching needs a clone: %w", errors.ErrUnsupported)
}

// A keptPullRequest is a stored change with as much of the repository around it
// as can be had.
type keptPullRequest struct {
	storedSource
	left, right func() review.Tree
}

// keptSource gives a stored change of the session's view.
func (s *Session) keptSource(kept store.Snapshot) source {
	stored := storedSource{s.store, kept}
	if s.target.Kind != PullRequest {
		return stored
	}
	return keptPullRequest{
		storedSource: stored,
		right:        sync.OnceValue(func() review.Tree { return s.treeAt(kept.Change.Head) }),
		left: sync.OnceValue(func() review.Tree {
			base, _ := store.Get(s.life, s.store, s.view, baseDocument.Get)
			if base.Snapshot != kept.Key || !base.Complete {
				if tree := s.treeAt(kept.Change.Base); tree != nil {
					return tree
				}
			}
			if !base.Complete {
				return partlyKeptRules{base.Rules}
			}
			return base.Rules
		}),
	}
}

func (k keptPullRequest) Tree(side model.Side) review.Tree {
	if side == model.Left {
		return k.left()
	}
	return k.right()
}

// treeAt is nil unless the clone has the commit, or GitHub has just answered.
func (s *Session) treeAt(commit string) review.Tree {
	if repo, err := s.app.repo(); err == nil {
		if tree, err := repo.TreeAt(s.life, commit); err == nil {
			return tree
		}
	}
	if repo := s.target.Ref.Repository; s.Fresh() {
		if client, err := s.app.github(repo.Host); err == nil {
			return hostTree{client.Tree(repo, commit)}
		}
	}
	return nil
}
