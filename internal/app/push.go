package app

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// modelGrace is how long past the hook's timeout a server may take to say which
// model it has, which reading the cache needs.
const modelGrace = time.Second

// A PushCheck is what the hook makes of one pushed ref.
type PushCheck struct {
	// Request opens the same commits in the workbench.
	Request Request
	Branch  string // on the remote
	Base    string
	Head    string
	Commits int

	// Blocking findings stop the push, and the other open ones only warn.
	Blocking, Warnings []model.Finding
	Buried             []BuriedSecret
	Coverage           model.Coverage
	// Problems say why a model or a linter did not read everything.
	Problems []error
}

// CheckPush reviews the commits that git's pre-push lines name. The model and
// the linters share the hook's timeout, and no failure of theirs is an error.
func (a *App) CheckPush(ctx context.Context, remote string, lines io.Reader, progress func(ReviewProgress)) ([]PushCheck, error) {
	deadline := time.Now().Add(a.Settings.Hook.Timeout)
	repo, err := a.repo()
	if err != nil {
		return nil, err
	}
	pushes, err := repo.Pushes(ctx, remote, lines)
	if err != nil {
		return nil, err
	}
	checks := make([]PushCheck, len(pushes))
	for i, push := range pushes {
		checks[i] = PushCheck{Request: Request{push: &push}, Branch: push.Remote, Head: push.Head, Commits: len(push.Commits)}
		err := a.judgePush(ctx, &checks[i], func(s *Session) (err error) {
			if checks[i].Problems, err = s.reviewInTime(ctx, deadline, progress); err == nil {
				checks[i].Buried, err = s.buriedSecrets(ctx, repo, push)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return checks, nil
}

// RecheckPush takes in what the user has decided since CheckPush.
func (a *App) RecheckPush(ctx context.Context, check *PushCheck) error {
	return a.judgePush(ctx, check, func(*Session) error { return nil })
}

func (a *App) judgePush(ctx context.Context, check *PushCheck, prepare func(*Session) error) error {
	s, err := a.OpenSynced(ctx, check.Request)
	if err != nil {
		return err
	}
	defer s.Close()
	if err := prepare(s); err != nil {
		return err
	}
	state, err := s.State(ctx)
	check.Base, check.Coverage, check.Blocking, check.Warnings = s.Change().Base, state.Coverage, nil, nil
	for _, f := range state.Findings {
		switch {
		case !f.Open() || !s.isPushed(f):
		case blocks(f, a.Settings.Hook):
			check.Blocking = append(check.Blocking, f)
		case f.Severity != "":
			check.Warnings = append(check.Warnings, f)
		}
	}
	return err
}

// isPushed tells a finding on the pushed commits from one on earlier work.
func (s *Session) isPushed(f model.Finding) bool {
	return s.changes(f.Anchor.Path) && f.Placement != model.Outdated && (f.Placement != model.OffDiff || f.Decision == model.Accepted)
}

func blocks(f model.Finding, settings config.Hook) bool {
	trusted := f.Source == model.FromCheck || f.Decision == model.Accepted || settings.BlockUntriaged && f.Folded == ""
	return trusted && f.Severity.Rank() >= settings.BlockOn.Rank()
}

func (s *Session) reviewInTime(ctx context.Context, deadline time.Time, progress func(ReviewProgress)) ([]error, error) {
	bounded, cancel := context.WithTimeout(ctx, max(time.Until(deadline), 0)+modelGrace)
	defer cancel()
	result, err := s.Review(bounded, ReviewOptions{Deadline: deadline, Progress: progress})
	if errors.Is(err, context.DeadlineExceeded) || bounded.Err() != nil {
		result.Unavailable = errors.New("the model ran out of time; hook.timeout is " + s.app.Settings.Hook.Timeout.String())
		err = ctx.Err()
	}
	return result.Problems(), err
}

// openPush shows a push in the record of its branch, under the name that the
// working tree uses and the one that a pull request will.
func (a *App) openPush(ctx context.Context, req Request) (*Session, error) {
	repo, err := a.repo()
	if err != nil {
		return nil, err
	}
	key, keyErr := a.localRepositoryKey(ctx, repo)
	main, err := repo.DefaultBranch(ctx)
	if err := cmp.Or(keyErr, err); err != nil {
		return nil, err
	}
	branch := func(name string) store.Alias {
		return store.Alias{Repository: key, Kind: store.BranchAlias, Name: name}
	}
	target, shared := newTarget(Push, branch(req.push.Remote)), []store.Alias(nil)
	// The default branch shares its record with no other.
	if local := req.push.Local; local != "" && local != main && local != req.push.Remote {
		if target = newTarget(Push, branch(local)); req.push.Remote != main {
			shared = append(shared, branch(req.push.Remote))
		}
	}
	target.Label += " (push)"
	if err := a.followRename(ctx, repo, target.alias); err != nil {
		return nil, err
	}
	s, err := a.openView(ctx, req, target, shared...)
	if err != nil {
		return nil, err
	}
	comparison, err := repo.Pushed(ctx, *req.push)
	if err != nil {
		return nil, err
	}
	return s.showing(gitSource{comparison}), nil
}
