// Package prepush installs git's pre-push hook and judges a push. It writes the
// hook's file and the pushed branch's record, and sends nothing to a host.
package prepush

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/model"
)

// modelGrace is how long past the hook's timeout a server may take to say which
// model it has, which reading the cache needs.
const modelGrace = time.Second

// A Check is what the hook makes of one pushed ref.
type Check struct {
	// Request opens the same commits in the workbench.
	Request app.Request
	Branch  string // on the remote
	Base    string
	Head    string
	Commits int

	// Blocking findings stop the push, and the other open ones only warn.
	Blocking, Warnings []model.Finding
	Buried             []BuriedSecret
	Coverage           model.Coverage
	// Unread are the files that not even the built-in checks could read.
	Unread []model.Skip
	// Problems say why a model or a linter did not read everything.
	Problems []error
}

// Judge reviews the commits that git's pre-push lines name. The model and
// the linters share the hook's timeout, and no failure of theirs is an error.
func Judge(ctx context.Context, a *app.App, remote string, lines io.Reader, progress func(analysis.ReviewProgress)) ([]Check, error) {
	deadline := time.Now().Add(a.Settings.Hook.Timeout)
	repo, err := a.Repo()
	if err != nil {
		return nil, err
	}
	pushes, err := repo.Pushes(ctx, remote, lines)
	if err != nil {
		return nil, err
	}
	checks := make([]Check, len(pushes))
	for i, push := range pushes {
		checks[i] = Check{Request: app.PushRequest(push), Branch: push.Remote, Head: push.Head, Commits: len(push.Commits)}
		err := judgePush(ctx, a, &checks[i], func(s *app.Session) (err error) {
			checks[i].Problems, err = reviewInTime(ctx, s, deadline, progress)
			if unsearched := len(push.Commits) - maxCommitsSearched; unsearched > 0 {
				checks[i].Problems = append(checks[i].Problems, fmt.Errorf("the oldest %d commits were not searched for secrets that later ones remove", unsearched))
			}
			if err == nil {
				checks[i].Buried, err = buriedSecrets(ctx, s, repo, push)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return checks, nil
}

// Rejudge takes in what the user has decided since Judge.
func Rejudge(ctx context.Context, a *app.App, check *Check) error {
	return judgePush(ctx, a, check, func(*app.Session) error { return nil })
}

func judgePush(ctx context.Context, a *app.App, check *Check, prepare func(*app.Session) error) error {
	s, err := a.Open(ctx, check.Request, app.Synced)
	if err != nil {
		return err
	}
	defer s.Close()
	if err := prepare(s); err != nil {
		return err
	}
	state, err := s.Record.State(ctx)
	check.Base = s.Source.Change().Base
	check.Coverage = state.Coverage
	check.Unread = unreadFiles(s.Source.Change())
	check.Blocking = nil
	check.Warnings = nil
	for _, f := range state.Findings {
		switch {
		case !f.Open() || !isPushed(s, f):
		case blocks(f, a.Settings.Hook):
			check.Blocking = append(check.Blocking, f)
		case f.Severity != "":
			check.Warnings = append(check.Warnings, f)
		}
	}
	return err
}

// isPushed tells a finding on the pushed commits from one on earlier work.
func isPushed(s *app.Session, f model.Finding) bool {
	inPush := s.Source.Changes(f.Anchor.Path) && f.Placement != model.Outdated
	return inPush && (f.Placement != model.OffDiff || f.Decision == model.Accepted)
}

func blocks(f model.Finding, settings config.Hook) bool {
	blocksUntriaged := settings.BlockUntriaged && f.Folded == ""
	trusted := f.Source == model.FromCheck || f.Decision == model.Accepted || blocksUntriaged
	return trusted && f.Source != model.FromThread && f.Severity.Rank() >= settings.BlockOn.Rank()
}

func reviewInTime(ctx context.Context, s *app.Session, deadline time.Time, progress func(analysis.ReviewProgress)) ([]error, error) {
	bounded, cancel := context.WithTimeout(ctx, max(time.Until(deadline), 0)+modelGrace)
	defer cancel()
	result, err := analysis.Review(bounded, s, analysis.ReviewOptions{Deadline: deadline, Progress: progress})
	if errors.Is(err, context.DeadlineExceeded) || bounded.Err() != nil {
		result.Unavailable = errors.New("the model ran out of time; hook.timeout is " + s.App.Settings.Hook.Timeout.String())
		err = ctx.Err()
	}
	result.Unchecked = nil // Check.Unread names them all
	return result.Problems(), err
}
