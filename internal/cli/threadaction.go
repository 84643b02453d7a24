package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

// addThreadAction makes a command queue an action, or take it back with --cancel.
func addThreadAction(e *env, cmd *cobra.Command, kind model.ActionKind, queue func(context.Context, *app.Session, string) (record.Undo, error)) {
	out := addOutput(e, cmd)
	cancel := cmd.Flags().Bool("cancel", false, "take the "+string(kind)+" out of the pending review")
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		return e.withFinding(ctx, args[0], func(s *app.Session, id string) (err error) {
			if *cancel {
				_, err = s.Record.Unqueue(ctx, id, kind)
			} else {
				_, err = queue(ctx, s, id)
			}
			if err != nil {
				return err
			}
			if !*cancel {
				local, _ := cmd.Flags().GetBool("local") // only reply has it
				if err := e.confirmQueued(ctx, s, id, kind, local); err != nil {
					return err
				}
			}
			return out.printFinding(ctx, s, id)
		})
	}
}

// confirmQueued also shows the stored answers that would hold the action back.
func (e *env) confirmQueued(ctx context.Context, s *app.Session, id string, kind model.ActionKind, local bool) error {
	state, err := s.Record.State(ctx)
	if err != nil {
		return err
	}
	f, _ := state.Finding(id)
	if kind == model.Reply && (local || s.Record.RepliesLocally(f)) {
		e.tell("The reply stays on this machine.")
		return nil
	}
	if !slices.ContainsFunc(state.Actions, func(a model.Action) bool {
		return a.FindingID == id && a.Kind == kind && a.Decision == model.Accepted
	}) {
		e.tell("The thread stays as it is on %s.", s.Target().Ref.Repository.Kind.Name())
		return nil
	}
	if f.Thread != nil {
		err = e.showAnswers(ctx, s, submission.Answers(f, *f.Thread))
	}
	e.tell("Pending until the next submit; `gh grippy submit --only %s` sends it alone.", id)
	return err
}
