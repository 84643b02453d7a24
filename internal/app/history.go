package app

import (
	"context"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A history is a session as its record's way to other heads.
type history struct{ session *Session }

func (h history) Stored(kept store.Snapshot) source.Source { return h.session.keptSource(kept) }

func (h history) Hosted(ctx context.Context, pr model.PullRequest, head string) (source.Source, error) {
	return h.session.App.Hosts.CommitsSource(ctx, pr.Ref.Repository, pr.Base, head)
}

func (h history) Cloned(ctx context.Context, head string) (source.Source, error) {
	base := h.session.Source.Change().Base
	repo, err := h.session.App.Repo()
	if err != nil || !repo.HasCommit(ctx, head) || !repo.HasCommit(ctx, base) {
		return nil, fmt.Errorf("your last review was of %.12s, which this machine does not have; "+
			"fetch that commit into a clone, or read the whole change", head)
	}
	comparison, err := repo.Range(ctx, base+"..."+head)
	if err != nil {
		return nil, err
	}
	return source.Git(comparison), nil
}

func (h history) Rewrites(ctx context.Context, earlier string) bool {
	head := h.session.Source.Change().Head
	if earlier == "" || head == "" || earlier == head {
		return false
	}
	repo, err := h.session.App.Repo()
	inClone := err == nil && repo.HasCommit(ctx, head)
	if h.session.target.Kind == PullRequest {
		commits, err := h.session.Commits(ctx)
		listed := slices.ContainsFunc(commits, func(c model.Commit) bool { return c.ID == earlier })
		if listed || !inClone {
			return err == nil && len(commits) > 0 && !listed
		}
	}
	if !inClone {
		return false
	}
	if !repo.HasCommit(ctx, earlier) {
		return true
	}
	descends, err := repo.IsAncestor(ctx, earlier, head)
	return err == nil && !descends
}
