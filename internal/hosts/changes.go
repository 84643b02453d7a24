package hosts

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxCountedFiles is as far as GitHub's count of changed files is relied on.
const maxCountedFiles = 3000

// PullRequestSource prefers the clone, which is faster and can be searched.
func (h *Hosts) PullRequestSource(ctx context.Context, client *forge.Client, pr model.PullRequest) (source.Source, error) {
	if local, ok := h.compareInClone(ctx, pr.Ref.Repository, pr.Base, pr.Head); ok {
		// A shallow clone can find the wrong merge base, and then other files.
		if count := len(local.Change().Files); count == pr.ChangedFiles || (count >= maxCountedFiles && pr.ChangedFiles >= maxCountedFiles) {
			return local, nil
		}
		local.Close()
	}
	comparison, err := client.Changes(ctx, pr)
	return source.Host(comparison), err
}

// CommitsSource is what head changed since its merge base with base.
func (h *Hosts) CommitsSource(ctx context.Context, repo model.Repository, base, head string) (source.Source, error) {
	if local, ok := h.compareInClone(ctx, repo, base, head); ok {
		return local, nil
	}
	client, err := h.Client(repo.Host)
	if err != nil {
		return nil, err
	}
	comparison, err := client.Compare(ctx, repo, base, head)
	return source.Host(comparison), err
}

// compareInClone fetches the two commits if this is a clone of the repository.
// Whatever stands in its way, the API can still answer.
func (h *Hosts) compareInClone(ctx context.Context, hosted model.Repository, base, head string) (source.Source, bool) {
	repo, err := h.clone()
	if err != nil {
		return nil, false
	}
	missing := slices.DeleteFunc([]string{base, head}, func(id string) bool { return repo.HasCommit(ctx, id) })
	if len(missing) > 0 && !h.fetchCommits(ctx, repo, hosted, missing) {
		return nil, false
	}
	mergeBase, err := repo.MergeBase(ctx, base, head)
	if err != nil {
		return nil, false
	}
	comparison, err := repo.Between(ctx, mergeBase, head)
	return source.Git(comparison), err == nil
}

// fetchCommits asks by id, which reaches a fork's commits through the base
// repository and cannot be overtaken by a push.
func (h *Hosts) fetchCommits(ctx context.Context, repo *git.Repo, hosted model.Repository, ids []string) bool {
	remotes, _ := h.Remotes(ctx, repo)
	i := slices.IndexFunc(remotes, func(r Remote) bool { return r.Repository.Is(hosted) })
	ctx, cancel := context.WithTimeout(ctx, h.timeout)
	defer cancel()
	return i >= 0 && repo.Fetch(ctx, remotes[i].Name, ids...) == nil
}
