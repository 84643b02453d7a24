package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

// showSending reports a submit's progress, a line for each request.
func (e *env) showSending(p submission.Progress) { e.tellStep(p.Done, p.Total, p.Doing) }

func (e *env) tellNotes(notes, held []submission.Note) {
	for _, n := range notes {
		e.tell("Note: %s", safetext.Line(n.String()))
	}
	for _, n := range held {
		e.tell("Still pending: %s", safetext.Line(n.String()))
	}
}

func (e *env) tellResult(result submission.Result) {
	e.tellNotes(result.Notes, result.Held)
	if result.Wrote() {
		e.tell("Sent %s.", result.Counts())
	} else if len(result.Held) == 0 {
		e.tell("Nothing to send to %s.", result.Final.PullRequest)
	}
}

func (e *env) tellLeftBehind(ctx context.Context, s *app.Session) {
	state, err := s.Record.State(ctx)
	if left := submission.LeftBehind(state); err == nil && left != "" {
		e.tell("Stayed behind: %s.", left)
	}
}

// tellUndecided explains an empty submit to someone who has just seen findings.
func (e *env) tellUndecided(ctx context.Context, s *app.Session) {
	state, err := s.Record.State(ctx)
	undecided := func(f model.Finding) bool { return f.Decision == model.Proposed && f.Open() && !f.Posted() }
	if err == nil && slices.ContainsFunc(state.Findings, undecided) {
		e.tell("A proposed finding is sent only once you accept it: `gh grippy accept ID`.")
	}
}

func (e *env) printLink(result submission.Result) error {
	if link := cmp.Or(result.ReviewURL, result.SummaryURL); link != "" {
		return e.printText(link + "\n")
	}
	return nil
}

func (e *env) printAnswers(answers []submission.Answer) {
	for _, a := range answers {
		e.tell("%s answered %s (%s):\n%s\n", cmp.Or(a.Author, model.DeletedAccount), a.FindingID, safetext.Line(a.Where), a.Body)
	}
}

// showAnswers prints answers, after which they count as read.
func (e *env) showAnswers(ctx context.Context, s *app.Session, answers []submission.Answer) error {
	e.printAnswers(answers)
	return s.Outbox.ReadAnswers(ctx, answers)
}

// withAdvice adds the flag or command that gets round an obstacle.
func withAdvice(err error) error {
	obstacle, ok := errors.AsType[*submission.Obstacle](err)
	if !ok {
		return err
	}
	return fmt.Errorf("%w\n%s", err, map[submission.ObstacleKind]string{
		submission.HeadMoved:      "Read what changed with `gh grippy diff --since-review` or the workbench, then submit again.",
		submission.OwnPullRequest: "Submit it with --comment.",
		submission.Closed:         "To send it all the same, pass --allow-closed.",
		submission.Changed:        "Submit again to see it.",
		submission.OtherDraft: "Finish or cancel that review in the browser, or pass --browser-draft include " +
			"to submit both as one, or --browser-draft discard to delete it.",
	}[obstacle.Kind])
}

func isReadOnly(err error) bool {
	obstacle, ok := errors.AsType[*submission.Obstacle](err)
	return ok && obstacle.Kind == submission.ReadOnly
}

// writeStepSummary puts a review that the token may not post on the page of the
// GitHub Actions run, if this is one.
func writeStepSummary(plan submission.Plan) error {
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return fmt.Errorf("write the review to GITHUB_STEP_SUMMARY: %w", err)
	}
	// Actions shows nothing at all of a step summary over 1 MiB.
	const maxCharacters = 250_000
	_, err = fmt.Fprintf(file, "# gh grippy: not posted, since this token cannot write\n\n%.*s\n", maxCharacters, plan.Markdown())
	return errors.Join(err, file.Close())
}
