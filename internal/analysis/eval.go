package analysis

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/review/eval"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

// EvalOptions choose what a model is measured on.
type EvalOptions struct {
	// Labels is a file of labelled pull requests, and Regressions one of commits
	// with their fixes; the repositories are under Clones. With neither, the
	// built-in cases are used.
	Labels, Regressions, Clones string
	// Only keeps the cases whose name holds this text.
	Only     string
	Baseline bool
	// Starting is told of each case before it is run.
	Starting func(info llm.Info, name string, number, total int)
}

// An EvalResult is a model's scores.
type EvalResult struct {
	Model llm.Info
	eval.Report
	// LeftOut says of each case that could not be opened why not.
	LeftOut []string
	// Unpaired says of each regression whose fix could not be applied why not.
	Unpaired []string
}

// An evalCase keeps its change open for as long as use runs.
type evalCase struct {
	name string
	open func(ctx context.Context, use func(eval.Case)) error
}

// Eval measures the user's model. It leaves the store alone.
func Eval(ctx context.Context, a *app.App, o EvalOptions) (EvalResult, error) {
	cases, err := o.cases()
	if err != nil {
		return EvalResult{}, err
	}
	cases = slices.DeleteFunc(cases, func(c evalCase) bool { return !strings.Contains(strings.ToLower(c.name), strings.ToLower(o.Only)) })
	if len(cases) == 0 {
		return EvalResult{}, fmt.Errorf("no case has %q in its name", o.Only)
	}
	client, err := a.Model(ctx)
	if err != nil {
		return EvalResult{}, err
	}
	result := EvalResult{Model: client.Info()}
	evaluation := eval.Evaluation{Client: client, Options: engineOptions(a)}
	runAll := func(suffix string, run func(context.Context, eval.Case) error) (err error) {
		result.LeftOut = nil
		result.Unpaired = nil
		for i, c := range cases {
			openErr := c.open(ctx, func(opened eval.Case) {
				for _, reason := range opened.Unpaired {
					result.Unpaired = append(result.Unpaired, c.name+": "+reason)
				}
				if err = app.MayRead(result.Model, opened.Subject.Rules); err == nil {
					o.Starting(result.Model, c.name+suffix, i+1, len(cases))
					err = run(ctx, opened)
				}
			})
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			} else if openErr != nil {
				result.LeftOut = append(result.LeftOut, fmt.Sprintf("%s: %v", c.name, openErr))
			}
		}
		return nil
	}
	// Taking turns would push the engine's prompt out of the server's cache.
	if err = runAll("", evaluation.Run); err == nil && o.Baseline {
		err = runAll(" (baseline)", evaluation.RunBaseline)
	}
	if err != nil {
		return result, err
	}
	result.Report = evaluation.Report
	if result.Cases == 0 {
		return result, fmt.Errorf("no case could be opened; the first is %s", result.LeftOut[0])
	}
	return result, nil
}

func (o EvalOptions) cases() ([]evalCase, error) {
	var cases []evalCase
	if o.Regressions != "" {
		return o.regressions()
	}
	if o.Labels == "" {
		builtIn, err := eval.BuiltIn()
		for _, c := range builtIn {
			cases = append(cases, evalCase{c.Name, func(_ context.Context, use func(eval.Case)) error { use(c); return nil }})
		}
		return cases, err
	}
	file, err := os.Open(o.Labels)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	pullRequests, err := eval.ReadLabels(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.Labels, err)
	}
	for _, pr := range pullRequests {
		cases = append(cases, evalCase{fmt.Sprintf("%s#%d", pr.Repo, pr.Number), func(ctx context.Context, use func(eval.Case)) error {
			return openInClone(ctx, o.Clones, pr, func(_ *git.Repo, c eval.Case) { use(c) })
		}})
	}
	return cases, nil
}

func openInClone(ctx context.Context, clones string, pr eval.PullRequest, use func(*git.Repo, eval.Case)) error {
	dir := filepath.Join(clones, pr.Repo)
	if _, err := os.Stat(dir); err != nil {
		dir = filepath.Join(clones, path.Base(pr.Repo))
	}
	if _, err := os.Stat(dir); err != nil {
		return fmt.Errorf("clone it into %s", filepath.Join(clones, pr.Repo))
	}
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return err
	}
	defer repo.Close()
	comparison, err := repo.Range(ctx, pr.Base+"..."+pr.Head)
	if err != nil && pr.Number == 0 {
		return fmt.Errorf("%w (`git fetch` may bring its commits)", err)
	}
	if err != nil {
		return fmt.Errorf("%w (`git fetch origin refs/pull/%d/head` may bring its commits)", err, pr.Number)
	}
	defer comparison.Close()

	snapshot, err := source.NewLoader(ctx, source.Git(comparison)).Snapshot(ctx)
	if err != nil {
		return err
	}
	subject := review.Subject{Snapshot: snapshot, Tree: comparison.Tree(model.Right)}
	// As in a review, what cannot be read of the rules and messages is done without.
	subject.Rules, _ = review.LoadRules(ctx, comparison.Tree(model.Left))
	subject.Rules, _ = subject.Rules.Deepen(ctx, subject.Snapshot.Change.Files)
	subject.Commits, _ = repo.Log(ctx, subject.Snapshot.Change.Base, subject.Snapshot.Change.Head)
	use(repo, eval.Case{Subject: subject, Labels: pr.Labels})
	return nil
}
