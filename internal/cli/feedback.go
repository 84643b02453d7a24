package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

func newFeedbackCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "feedback [TARGET]",
		Short: "List the reviews, comments, threads and failed checks of a pull request",
		Long: `List all that a pull request's author has to deal with. Without TARGET it means
this branch's pull request. After a push, each thread whose code changed has a
proposed reply that names the commit. A model checks it, if auto_review allows.`,
		Example: `  gh grippy feedback
  gh grippy feedback --accept-replies && gh grippy request-review && gh grippy submit`,
	}
	target := addTarget(e, cmd)
	target.feedback = func() feedbackNeed { return feedbackRequired }
	addModelFlags(e, cmd)
	out := addOutput(e, cmd)
	accept := cmd.Flags().Bool("accept-replies", false, "put every proposed reply into the pending review")
	cmd.RunE = target.run(app.Unshown, func(ctx context.Context, s *app.Session) error {
		// The ids that it prints are then this view's.
		if err := s.Record.Focus(ctx); err != nil {
			return err
		}
		asking := func(info llm.Info) { e.tell("%s is checking the threads whose code changed.", info.Model) }
		if err := analysis.CheckAnswers(ctx, s, asking); err != nil {
			return err
		}
		if *accept {
			if _, err := s.Record.AcceptAnswers(ctx); err != nil {
				return err
			}
		}
		state, err := s.Record.State(ctx)
		if err != nil {
			return err
		}
		pr := cmp.Or(state.PullRequest, state.BranchPullRequest)
		if pr == nil {
			return fmt.Errorf("%w for %s; give its number", app.ErrNoPullRequest, s.Target().Label)
		}
		all := brief.AllFeedback(*pr, state.Findings)
		e.tellOfFeedback(*pr, all, state)
		return out.print(report.NewFeedback(all, state), func() error { return e.printFeedback(all, state) })
	})
	return cmd
}

func (e *env) tellOfFeedback(pr model.PullRequest, all []brief.Feedback, state record.State) {
	if pr.ChecksProblem != "" {
		e.tell("%s", pr.ChecksProblem)
	}
	if len(all) == 0 {
		e.tell("%s has no feedback to deal with.", pr.Ref)
	}
	if proposed := state.ProposedAnswers(); proposed > 0 {
		e.tell("A reply is proposed on %s: `gh grippy reply ID` accepts one, and --accept-replies all.", text.Pluralize(proposed, "thread"))
	}
}

func (e *env) printFeedback(all []brief.Feedback, state record.State) error {
	return e.printTable([]string{"ID", "FROM", "WHERE", "FEEDBACK", "REPLY"}, each(all, func(f brief.Feedback) []string {
		place := string(f.Kind)
		if f.Finding != nil {
			place = where(*f.Finding)
		}
		answer := "-"
		if reply, ok := state.QueuedReply(f.ID); ok {
			answer = string(reply.Decision) + ": " + reply.Body
		}
		return []string{f.ID, f.From, place, f.Headline(), answer}
	}))
}

// A feedbackNeed says how much a command cares for a local branch's pull request.
type feedbackNeed int

const (
	feedbackUnwanted feedbackNeed = iota
	// feedbackWelcome never fails the command, and waits for welcomeWait at most.
	feedbackWelcome
	feedbackRequired
)

const welcomeWait = 5 * time.Second

func feedbackIfAny() feedbackNeed { return feedbackWelcome }

func feedbackFor(options *agent.BriefOptions) func() feedbackNeed {
	return func() feedbackNeed {
		if options.Threads || options.Checks {
			return feedbackRequired
		}
		return feedbackUnwanted
	}
}

// readFeedback brings in the pull request of the target's branch, before the
// target is opened.
func (t *target) readFeedback(ctx context.Context, a *app.App) error {
	if t.feedback == nil || t.feedback() == feedbackUnwanted {
		return nil
	}
	required := t.feedback() == feedbackRequired
	if !required {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, welcomeWait)
		defer cancel()
	}
	found, err := a.SyncPullRequestOf(ctx, t.request)
	switch {
	case err != nil && required && !errors.Is(err, app.ErrNoPullRequest):
		return err
	case err != nil:
	case found.Offline != nil:
		t.env.tell("This branch has the pull request %s. Its feedback is as it was last read: %v", found.Ref, found.Offline)
	default:
		t.env.tell("This branch has the pull request %s.", found.Ref)
	}
	if err == nil && required && !found.Shared {
		t.request = app.PullRequestTarget(found.Ref).Request()
	}
	return nil
}
