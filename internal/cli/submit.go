package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

var errSubmitCancelled = fmt.Errorf("%w; part of the review may have been sent; submit again to send what is missing", app.ErrCancelled)

type submitOptions struct {
	submission.SubmitOptions
	env           *env
	out           *output
	dryRun, yes   bool
	closeResolved bool
}

func newSubmitCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "submit [TARGET]",
		Short: "Send the pending review to the pull request",
		Long: `Send the accepted findings, the pending thread actions and the body as one review.
It shows what will be sent and asks first. If it is interrupted, run it again:
only what is missing is sent. Without TARGET it means this branch's pull request.`,
		Example: `  gh grippy submit 482 --request-changes --body "Two things before this can go in."
  gh grippy submit 482 --dry-run --json
  gh grippy submit 482 --only k3x9pq --yes`,
	}
	target := addTarget(e, cmd)
	o := &submitOptions{env: e, out: addOutput(e, cmd)}
	o.Progress = e.showSending
	o.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		for flag, event := range eventFlags {
			if given, _ := cmd.Flags().GetBool(flag); given {
				o.Event = event
			}
		}
		return target.onPullRequest(cmd.Context(), o.run)
	}
	return cmd
}

var eventFlags = map[string]model.Event{
	"approve": model.EventApprove, "request-changes": model.EventRequestChanges, "comment": model.EventComment,
}

func (o *submitOptions) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Bool("approve", false, "approve the pull request")
	flags.Bool("request-changes", false, "request changes")
	flags.Bool("comment", false, "only comment; the default, unless an interrupted submit chose otherwise")
	cmd.MarkFlagsMutuallyExclusive("approve", "request-changes", "comment")
	flags.Func("body", "the review's `text`, in Markdown", func(text string) error {
		o.Body = &text
		return nil
	})
	flags.Func("only", "send only this finding (`ID`) or its thread actions; may be repeated", func(ids string) error {
		for id := range strings.SplitSeq(strings.ToLower(ids), ",") {
			o.Only = append(o.Only, strings.TrimSpace(id))
		}
		return nil
	})
	flags.Func("browser-draft", "the `choice` for a review that you began in the browser: keep, include or discard", func(choice string) error {
		o.Draft = submission.DraftChoice(strings.ToLower(choice))
		if !slices.Contains([]submission.DraftChoice{submission.KeepDraft, submission.IncludeDraft, submission.DiscardDraft}, o.Draft) {
			return errors.New("choose keep, include or discard")
		}
		return nil
	})
	flags.BoolVar(&o.NoSummary, "no-summary", false, "do not write the summary comment")
	flags.BoolVar(&o.closeResolved, "close-resolved", false, "with an approval, mark your resolved threads as fixed")
	flags.BoolVar(&o.AllowClosed, "allow-closed", false, "send although the pull request is closed or merged")
	flags.BoolVar(&o.dryRun, "dry-run", false, "print what would be sent, and send nothing")
	flags.BoolVarP(&o.yes, "yes", "y", false, "do not ask first")
}

func (o *submitOptions) run(ctx context.Context, s *app.Session) error {
	if err := o.keepChoices(ctx, s); err != nil {
		return err
	}
	elsewhere, err := s.UnsentElsewhere(ctx)
	if err != nil {
		return err
	}
	for _, ref := range elsewhere {
		o.env.tell("More is pending under another name of this repository: `gh grippy submit %s` sends it.", ref.URL())
	}
	err = o.send(ctx, s)
	if givenForPart := len(o.Only) > 0 && (o.Body != nil || o.Event != ""); givenForPart && err != nil {
		o.env.tell("With --only, neither the body nor the event is saved: give the same flags again.")
	}
	return err
}

// keepChoices adds the body and the event to the pending review, so that no
// failure loses them.
func (o *submitOptions) keepChoices(ctx context.Context, s *app.Session) error {
	if o.dryRun || len(o.Only) > 0 {
		return nil
	}
	if o.Body != nil {
		if err := s.Outbox.SetBody(ctx, *o.Body, ""); err != nil {
			return err
		}
		o.Body = nil
	}
	if o.Event == "" {
		return nil
	}
	return s.Outbox.Choose(ctx, o.Event)
}

// confirm asks before sending. An approval that the user does not confirm is
// taken back, lest a later submit send it.
func (o *submitOptions) confirm(ctx context.Context, s *app.Session, p submission.Preview) error {
	err := o.env.confirm(ctx, fmt.Sprintf("%s: send %s?", p.PullRequest, p.Counts()))
	if err == nil {
		// The preview may have followed the head, so an approval is now for that one.
		return errors.Join(s.Record.Seen(ctx), o.keepChoices(ctx, s))
	}
	if o.Event == model.EventApprove && len(o.Only) == 0 {
		return errors.Join(err, s.Outbox.Choose(context.WithoutCancel(ctx), model.EventComment))
	}
	return err
}

func (o *submitOptions) send(ctx context.Context, s *app.Session) error {
	if o.yes && !o.dryRun {
		if err := o.closeUnasked(ctx, s); err != nil {
			return err
		}
		if err := o.warnUnasked(ctx, s); err != nil {
			return err
		}
		result, err := s.SubmitUnseen(ctx, o.SubmitOptions)
		return o.report(ctx, s, result, err)
	}
	return o.preview(ctx, s, nil)
}

// preview shows the plan at the newest head, and goes on from there.
func (o *submitOptions) preview(ctx context.Context, s *app.Session, moves []submission.Note) error {
	pr, err := o.read(ctx, s)
	if err != nil {
		return err
	}
	p, err := s.Outbox.Preview(ctx, pr, o.SubmitOptions)
	if err != nil {
		return err
	}
	if p.Obstacle != nil && p.Obstacle.Kind == submission.HeadMoved && moves == nil {
		moved, moves, err := s.FollowHead(ctx)
		if err != nil {
			return err
		}
		defer moved.Close()
		return o.preview(ctx, moved, moves)
	}
	if len(p.Unread) > 0 && !o.dryRun {
		if err := o.env.showAnswers(ctx, s, p.Unread); err != nil {
			return err
		}
		p, err = s.Outbox.Preview(ctx, pr, o.SubmitOptions)
		if err != nil {
			return err
		}
	}
	if o.wantsToClose(ctx, p) {
		if _, err := s.Outbox.CloseResolved(ctx, p.Plan); err != nil {
			return err
		}
		p, err = s.Outbox.Preview(ctx, pr, o.SubmitOptions)
		if err != nil {
			return err
		}
	}
	warnings, err := approvalWarnings(ctx, s, p.Event)
	if err != nil {
		return err
	}
	p.Notes = append(slices.Insert(p.Notes, 0, moves...), warnings...)
	if o.dryRun {
		return o.out.print(p.Plan, func() error { return o.printPlan(p.Plan) })
	}
	return o.ask(ctx, s, p)
}

// read lets a dry run go by what is stored when there is no network.
func (o *submitOptions) read(ctx context.Context, s *app.Session) (model.PullRequest, error) {
	pr, err := s.Outbox.Reconcile(ctx)
	if !hosts.Unreachable(err) {
		return pr, err
	}
	if !o.dryRun {
		return pr, fmt.Errorf("review not sent: %w; your pending review is saved for a later submit", err)
	}
	o.env.tell("%v; this is the plan as of the last sync.", err)
	state, err := s.Record.State(ctx)
	if err != nil {
		return pr, err
	}
	return state.Reading(), nil
}

func (o *submitOptions) printPlan(p submission.Plan) error {
	err := o.env.printText(p.Markdown())
	o.env.printAnswers(p.Unread)
	o.env.tellNotes(p.Notes, p.Held)
	o.env.tellClosable(p)
	if p.Obstacle != nil {
		o.env.tell("%v", withAdvice(p.Obstacle))
	} else {
		o.env.tell("%s: this would send %s.", p.PullRequest, p.Counts())
	}
	return err
}

func (o *submitOptions) ask(ctx context.Context, s *app.Session, p submission.Preview) error {
	if p.Obstacle != nil {
		return withAdvice(p.Obstacle)
	}
	if !p.Empty() {
		o.env.tell("%s", strings.TrimSpace(p.Markdown())+"\n")
		o.env.tellNotes(p.Notes, p.Held)
		if err := o.confirm(ctx, s, p); err != nil {
			return err
		}
	}
	result, err := s.Outbox.Submit(ctx, o.SubmitOptions, &p)
	if !p.Empty() && !o.out.wantsJSON() {
		result.Notes = slices.DeleteFunc(result.Notes, func(n submission.Note) bool { return slices.Contains(p.Notes, n) })
	}
	return o.report(ctx, s, result, err)
}

// report fails when anything that the user accepted is still pending.
func (o *submitOptions) report(ctx context.Context, s *app.Session, result submission.Result, err error) error {
	if isReadOnly(err) {
		printed := o.out.print(result.Wanted, func() error { return o.env.printText(result.Wanted.Markdown()) })
		return errors.Join(err, printed, writeStepSummary(result.Wanted))
	}
	if err != nil && ctx.Err() != nil {
		return errSubmitCancelled
	} else if err != nil {
		return withAdvice(err)
	}
	if err := o.env.showAnswers(ctx, s, result.Unread); err != nil {
		return err
	}
	o.env.tellResult(result)
	if !result.Wrote() {
		o.env.tellUndecided(ctx, s)
	} else {
		o.env.tellLeftBehind(ctx, s)
	}
	if o.yes {
		o.env.tellClosable(result.Final)
	}
	err = o.out.print(report.NewSubmitted(result), func() error { return o.env.printLink(result) })
	if err == nil && len(result.Held) > 0 {
		return errors.New("not everything was sent; the rest is still pending, and the next submit tries it again")
	}
	return err
}
