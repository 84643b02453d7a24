package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/model"
)

func newCommentsCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "comments [TARGET]",
		Short: "List a pull request's general comments, and who takes part",
		Long: `List the comments that are on no line, the reviews' bodies, and your own pending
comments and reactions, with the ids that comment and react take.`,
		Example: `  gh grippy comments 482
  gh grippy comments 482 --participants`,
	}
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	participants := cmd.Flags().Bool("participants", false, "list only the people whom you can @mention")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return target.onPullRequest(cmd.Context(), func(ctx context.Context, s *app.Session) error {
			state, err := freshState(ctx, s)
			if err != nil {
				return err
			}
			talk := report.NewComments(state)
			return out.print(talk, func() error {
				if *participants {
					return e.printTable([]string{"LOGIN"}, each(talk.Participants, func(login string) []string { return []string{"@" + login} }))
				}
				return e.printTalk(talk, state.Messages)
			})
		})
	}
	return cmd
}

// freshState has the talk as it is now or, offline, as it was last read. It moves to no new head.
func freshState(ctx context.Context, s *app.Session) (record.State, error) {
	pr, err := s.Outbox.Reconcile(ctx)
	if err != nil && !hosts.Unreachable(err) {
		return record.State{}, err
	}
	state, stateErr := s.Record.State(ctx)
	if err == nil {
		pr.Threads = nil // which the findings have
		state.PullRequest = &pr
	}
	return state, stateErr
}

func (e *env) printTalk(talk report.Comments, pending []record.Message) error {
	var text strings.Builder
	entry := func(heading, body string) {
		fmt.Fprintf(&text, "%s\n  %s\n\n", heading, strings.ReplaceAll(strings.TrimSpace(body), "\n", "\n  "))
	}
	for _, c := range talk.Comments {
		heading := append([]string{c.ID, cmp.Or(c.Author, model.DeletedAccount)}, each(c.Reactions, model.ReactionKind.Emoji)...)
		entry(strings.Join(heading, "  "), c.Body)
	}
	for _, m := range pending {
		entry(m.ID()+"  you, pending", m.Text())
	}
	if text.Len() == 0 {
		e.tell("There are no general comments; `gh grippy list` shows those on code.")
	}
	return e.printText(text.String())
}

func newCommentCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "comment [TARGET] --body T",
		Short: "Comment on a pull request as a whole, or answer a general comment",
		Long: `Put a general comment into the pending review. With --to, it begins by quoting the
first line of the comment that it answers.`,
		Example: `  gh grippy comment 482 --to 5d1c09ae --body "Yes, after the release."
  gh grippy comment 482 --cancel 77b0e3f2`,
	}
	body := cmd.Flags().String("body", "", "the comment's `text`, in Markdown")
	to := cmd.Flags().String("to", "", "the id or address of the `comment` to answer")
	addMessage(e, cmd, "body", func(ctx context.Context, s *app.Session) (record.Message, record.Undo, error) {
		if *to == "" || strings.TrimSpace(*body) == "" {
			return s.Record.Comment(ctx, *body)
		}
		answered, err := findComment(ctx, s, *to)
		if err != nil {
			return record.Message{}, nil, err
		}
		return s.Record.Comment(ctx, record.Quote(answered)+*body)
	})
	return cmd
}

func newReactCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "react [TARGET] --to COMMENT",
		Short: "React to a comment",
		Long: `Put a reaction into the pending review. COMMENT is a comment's id or address, or a
thread's id, which means the last that someone else wrote there.`,
		Example: `  gh grippy react 482 --to k3x9pq
  gh grippy react 482 --to 5d1c09ae --with hooray`,
	}
	to := cmd.Flags().String("to", "", "the `comment` to react to")
	with := cmd.Flags().String("with", string(model.ReactThumbsUp), "the `reaction`: "+record.ReactionNames())
	addMessage(e, cmd, "to", func(ctx context.Context, s *app.Session) (record.Message, record.Undo, error) {
		kind, err := record.ParseReaction(*with)
		if err != nil {
			return record.Message{}, nil, err
		}
		on, err := findComment(ctx, s, *to)
		if err != nil {
			return record.Message{}, nil, err
		}
		return s.Record.React(ctx, on, kind)
	})
	return cmd
}

// findComment asks the host only for a comment that is not stored.
func findComment(ctx context.Context, s *app.Session, name string) (model.Comment, error) {
	state, err := s.Record.State(ctx)
	if c, unknown := state.Comment(name); err != nil || unknown == nil {
		return c, err
	}
	state, err = freshState(ctx, s)
	if err != nil {
		return model.Comment{}, err
	}
	return state.Comment(name)
}

// addMessage makes a command add a message, given its required flag, or take one back.
func addMessage(e *env, cmd *cobra.Command, required string, add func(context.Context, *app.Session) (record.Message, record.Undo, error)) {
	target := addTarget(e, cmd)
	out := addOutput(e, cmd)
	var cancel string
	cmd.Flags().Func("cancel", "take the comment or reaction with this `id` out of the pending review", nonEmpty(&cancel))
	cmd.MarkFlagsOneRequired(required, "cancel")
	cmd.MarkFlagsMutuallyExclusive(required, "cancel")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return target.onPullRequest(cmd.Context(), func(ctx context.Context, s *app.Session) error {
			if cancel != "" {
				m, _, err := s.Record.CancelMessage(ctx, cancel)
				if err != nil {
					return err
				}
				e.tell("%s is no longer pending.", m.ID())
				return out.print(report.NewMessage(m), nil)
			}
			m, _, err := add(ctx, s)
			if err != nil {
				return err
			}
			e.tell("Pending for the next submit; `gh grippy submit %s --only %s` sends it alone.", s.Target().Argument(), m.ID())
			return out.print(report.NewMessage(m), func() error { return e.printText(m.ID() + "\n") })
		})
	}
}
