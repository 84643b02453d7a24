package azure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/git"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

// An iteration is a pull request after one push, rebase or change of target. The
// pull request's own lastMergeSourceCommit is only that of its last trial merge.
type iteration struct {
	number                 int
	source, target, common string
	at                     time.Time
}

// A history is oldest first, and never empty.
type history []iteration

func (h history) last() iteration { return h[len(h)-1] }

// latest is zero if none matches.
func (h history) latest(matches func(iteration) bool) iteration {
	for _, it := range slices.Backward(h) {
		if matches(it) {
			return it
		}
	}
	return iteration{}
}

func (h history) numbered(number int) iteration {
	return h.latest(func(it iteration) bool { return it.number == number })
}

// headAt is the head as it was at a time.
func (h history) headAt(at time.Time) string {
	return h.latest(func(it iteration) bool { return !it.at.After(at) }).source
}

func (t target) readIterations(ctx context.Context) (history, error) {
	nodes, err := read(ctx, t.o, t.o.git.GetPullRequestIterations, git.GetPullRequestIterationsArgs{
		Project: &t.project, RepositoryId: &t.repository, PullRequestId: &t.number,
	})
	if err != nil {
		return nil, err
	}
	if len(nodes) == 0 {
		return nil, errors.New("it has no iterations, as happens to one of more than 100,000 files")
	}
	commitID := func(ref *git.GitCommitRef) string { return value(value(ref).CommitId) }
	all := history(host.Convert(nodes, func(n git.GitPullRequestIteration) iteration {
		return iteration{value(n.Id), commitID(n.SourceRefCommit), commitID(n.TargetRefCommit), commitID(n.CommonRefCommit), value(n.CreatedDate).Time}
	}))
	slices.SortFunc(all, func(a, b iteration) int { return cmp.Compare(a.number, b.number) })
	t.iterations.Store(t.at(0, 0), all)
	return all, nil
}

// iterationOf goes by the last reading where that has the commit.
func (t target) iterationOf(ctx context.Context, commit string) (iteration, error) {
	endsInCommit := func(it iteration) bool { return it.source == commit }
	if known, ok := t.iterations.Load(t.at(0, 0)); ok && endsInCommit(known.(history).last()) {
		return known.(history).last(), nil
	}
	all, err := t.readIterations(ctx)
	found := all.latest(endsInCommit)
	if err == nil && found.number == 0 {
		err = host.ErrHeadMoved
	}
	return found, err
}

func (c *client) Head(ctx context.Context, pullRequestID string) (string, error) {
	t, err := c.reach(ctx, pullRequestID)
	if err != nil {
		return "", err
	}
	all, err := t.readIterations(ctx)
	if err != nil {
		return "", err
	}
	return all.last().source, nil
}

// changesIn lists an iteration's files against the base. They never change.
func (t target) changesIn(ctx context.Context, number int) ([]change, error) {
	key := fmt.Sprint(t.at(0, 0), "@", number)
	if known, ok := t.changes.Load(key); ok {
		return known.([]change), nil
	}
	var all []change
	skip := 0
	for range maxPages {
		page, err := read(ctx, t.o, t.o.git.GetPullRequestIterationChanges, git.GetPullRequestIterationChangesArgs{
			Project: &t.project, RepositoryId: &t.repository, PullRequestId: &t.number, IterationId: &number, Top: new(pageSize), Skip: &skip,
		})
		if err != nil {
			return nil, err
		}
		all = append(all, changedFiles(page.ChangeEntries)...)
		skip = value(page.NextSkip)
		if skip == 0 {
			t.changes.Store(key, all)
			return all, nil
		}
	}
	return nil, errTooLong
}
