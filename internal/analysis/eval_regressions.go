package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/readorder"
	"github.com/gh-grippy/gh-grippy/internal/review/eval"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
)

func (o EvalOptions) regressions() ([]evalCase, error) {
	file, err := os.Open(o.Regressions)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	regressions, err := eval.ReadRegressions(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.Regressions, err)
	}
	var cases []evalCase
	for _, r := range regressions {
		name := cmp.Or(r.ID, fmt.Sprintf("%s@%.7s", r.Repo, r.Head))
		cases = append(cases, evalCase{name, func(ctx context.Context, use func(eval.Case)) error {
			return openRegression(ctx, o.Clones, r, use)
		}})
	}
	return cases, nil
}

func openRegression(ctx context.Context, clones string, r eval.Regression, use func(eval.Case)) error {
	if r.Repo == "" {
		return errors.New("it names no repository")
	}
	return openInClone(ctx, clones, eval.PullRequest{Repo: r.Repo, Base: r.Base, Head: r.Head}, func(repo *git.Repo, c eval.Case) {
		for _, defect := range r.Defects {
			c.Labels = append(c.Labels, defect.Label())
			files, err := backportFix(ctx, repo, defect.Fix, c.Subject.Tree)
			if err == nil {
				err = c.AddFix(ctx, defect.Label(), files)
			}
			if err != nil {
				c.Unpaired = append(c.Unpaired, err.Error())
			}
		}
		use(c)
	})
}

// backportFix gives the files of head that a later commit would have changed.
// Its tests and its notes are left out, since they would tell of the defect.
func backportFix(ctx context.Context, repo *git.Repo, commit string, head source.Tree) (source.MemoryTree, error) {
	if commit == "" {
		return nil, errors.New("it names no fix")
	}
	id, err := repo.Resolve(ctx, commit)
	if err != nil {
		return nil, err
	}
	fix, err := repo.Commit(ctx, id)
	if err != nil {
		return nil, err
	}
	defer fix.Close()
	files := source.MemoryTree{}
	for _, f := range fix.Change().Files {
		if kind := readorder.KindOf(f.Path); kind == readorder.Test || kind == readorder.Docs {
			continue
		}
		// A file that is not there counts as empty.
		old, _ := head.Read(ctx, f.Path)
		before, _ := fix.Tree(model.Left).Read(ctx, f.Path)
		after, _ := fix.Tree(model.Right).Read(ctx, f.Path)
		fixed, ok := eval.Backport(old, before, after)
		if !ok {
			return nil, fmt.Errorf("its fix %.7s does not apply to %s", id, f.Path)
		}
		files[f.Path] = fixed
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("its fix %.7s changes no code", id)
	}
	return files, nil
}
