package standing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	mergeTries = 2
	// readBacks is how often a lost merge is looked for, since the host may still be at it.
	readBacks = 3
)

// Survey reads a pull request, and what the user last saw of it.
func Survey(ctx context.Context, a *app.App, ref model.PullRequestRef) (Prospect, error) {
	if err := a.Actor.MustBeUser(); err != nil {
		return Prospect{}, err
	}
	pr, err := Read(ctx, a, ref)
	if err != nil {
		return Prospect{}, err
	}
	p := Prospect{PullRequest: pr, seenBelow: map[int]record.Sighting{}}
	for _, entry := range along(pr) {
		seen, err := app.ReadStored(ctx, a, model.PullRequestRef{Repository: ref.Repository, Number: entry.Number}, record.SightingIn)
		if err != nil {
			return Prospect{}, err
		}
		p.seenBelow[entry.Number] = seen
	}
	state, err := app.ReadStored(ctx, a, ref, record.StateIn)
	if err != nil {
		return Prospect{}, err
	}
	p.unsent = state.Pending()
	p.Seen, err = app.ReadStored(ctx, a, ref, record.SightingIn)
	return p, err
}

// Merge carries out a plan that the user has confirmed. The host pins the head and
// nothing else, so the rest is read once more just before each try.
func Merge(ctx context.Context, a *app.App, plan Plan) (forge.MergeOutcome, error) {
	if err := a.Actor.MustBeUser(); err != nil {
		return "", err
	}
	if plan.Refusal != nil || plan.Done != "" {
		return plan.Done, plan.Refusal
	}
	client, err := a.Hosts.Client(plan.PullRequest.Ref.Repository.Host)
	if err != nil {
		return "", err
	}
	m := merger{client, plan, a.Settings.WriteInterval}
	if outcome, err := m.look(ctx); err != nil || outcome != "" {
		return outcome, err
	}
	pinned := plan.PullRequest
	pinned.Head = plan.Seen.Head
	for try := 1; ; try++ {
		outcome, failure := client.Merge(ctx, pinned, plan.Options)
		lost := errors.Is(failure, forge.ErrOutcomeUnknown)
		if failure == nil {
			return outcome, nil
		} else if !lost && try == 1 {
			return "", fmt.Errorf("not merged: %w", failure)
		}
		// A second try may have been refused only because the first arrived late.
		if outcome, err := m.readBack(ctx); err != nil || outcome != "" {
			return outcome, err
		}
		if try == mergeTries && lost {
			return "", m.inDoubt(failure)
		} else if try == mergeTries {
			return "", fmt.Errorf("not merged: %w", failure)
		}
	}
}

type merger struct {
	client *forge.Client
	plan   Plan
	pause  time.Duration
}

func (m merger) look(ctx context.Context) (forge.MergeOutcome, error) {
	now, err := m.client.Standing(ctx, m.plan.PullRequest)
	if err != nil {
		return "", fmt.Errorf("not merged: %w", err)
	}
	return m.judge(now)
}

// judge gives an outcome if the merge is made, and an error if it may no longer be sent.
func (m merger) judge(now model.Standing) (forge.MergeOutcome, error) {
	if outcome := m.plan.outcomeIn(now); outcome != "" {
		return outcome, nil
	}
	later := m.plan.Prospect
	later.PullRequest.Standing = &now
	if err := later.unseen(); err != nil {
		return "", err
	}
	was := m.plan.PullRequest
	if now.MergeQueue != Of(was).MergeQueue || !slices.Equal(along(later.PullRequest), along(was)) {
		return "", errors.New("not merged: what the merge would do has changed since you were asked; ask for it again")
	}
	return "", nil
}

func (m merger) readBack(ctx context.Context) (forge.MergeOutcome, error) {
	for range readBacks {
		select {
		case <-ctx.Done():
		case <-time.After(m.pause):
		}
		now, err := m.client.Standing(ctx, m.plan.PullRequest)
		if err != nil {
			return "", m.inDoubt(fmt.Errorf("%w: %w", forge.ErrOutcomeUnknown, err))
		}
		if outcome, err := m.judge(now); err != nil || outcome != "" {
			return outcome, err
		}
	}
	return "", nil
}

func (m merger) inDoubt(cause error) error {
	return fmt.Errorf("%s may or may not have been merged: %w; asking again is safe, since it looks first", m.plan.PullRequest.Ref, cause)
}
