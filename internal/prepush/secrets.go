package prepush

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxCommitsSearched is how many of a push's newest commits are searched one by
// one. Its net change is always checked whole.
const maxCommitsSearched = 100

// A BuriedSecret is one that a pushed commit adds and a later one removes. The
// net change does not show it, but the history publishes it.
type BuriedSecret struct {
	Commit string `json:"commit"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Title  string `json:"title"`
}

func buriedSecrets(ctx context.Context, s *app.Session, repo *git.Repo, push git.Push) ([]BuriedSecret, error) {
	if len(push.Commits) == 1 {
		return nil, nil
	}
	state, err := s.Record.State(ctx)
	if err != nil {
		return nil, err
	}
	// Leave out what the user sees in the change or has rejected.
	known := map[string]bool{}
	for _, f := range state.Findings {
		if (f.Open() && isPushed(s, f)) || f.Decision == model.Rejected {
			known[f.SecretSum] = true
		}
	}
	var buried []BuriedSecret
	for _, commit := range slices.Backward(push.Commits[:min(len(push.Commits), maxCommitsSearched)]) {
		found, err := checkCommit(ctx, repo, commit)
		if err != nil {
			return nil, err
		}
		for _, f := range found {
			if f.Sensitive && !known[f.SecretSum] {
				known[f.SecretSum] = true
				buried = append(buried, BuriedSecret{commit, f.Anchor.Path, f.Anchor.Line, f.Title})
			}
		}
	}
	return buried, nil
}

// checkCommit runs the built-in checks on one commit. A merge adds what others
// wrote, so it is passed over.
func checkCommit(ctx context.Context, repo *git.Repo, commit string) ([]model.Finding, error) {
	if repo.HasCommit(ctx, commit+"^2") {
		return nil, nil
	}
	comparison, err := repo.Commit(ctx, commit)
	if err != nil {
		return nil, err
	}
	defer comparison.Close()
	var found []model.Finding
	err = comparison.Stream(ctx, func(file model.File) error {
		found = append(found, review.Checks(lifecycle.Snapshot{Change: model.Change{Files: []model.File{file}}})...)
		return nil
	})
	return found, err
}
