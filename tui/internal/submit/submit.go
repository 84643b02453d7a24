// Package submit previews and sends the pending review.
//
// The preview opens from the store at once, and is drawn again when GitHub has
// been read. Sending compares it with the facts once more, so what goes out is
// what was on screen, or nothing.
package submit

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

type feature struct {
	w    *ui.Workbench
	pane *ui.Pane
	page page

	// session is the workbench's own until the user follows a head that moved.
	session *app.Session
	moves   []submission.Note
	options submission.SubmitOptions
	reading model.PullRequest
	preview submission.Preview
	// doubts are the warnings that go with an approval.
	doubts []string

	// busy says what the pane is waiting for, and problem what last went wrong.
	busy, problem string
	stop          func()
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w, stop: func() {}} }

func (f *feature) Update(msg tea.Msg) {
	switch msg.(type) {
	case ui.ThemeChanged:
		f.page.redraw()
	case ui.Editing:
		// The editor leaves a new body or a draft, and the preview shows both.
		if f.w.Focused() == f.pane && f.pane != nil && !f.w.Submitting {
			f.plan()
		}
	}
}

func defaultOptions() submission.SubmitOptions {
	return submission.SubmitOptions{Options: submission.Options{PreferPlain: true}}
}

func (f *feature) open() {
	f.session = f.w.Session
	f.moves = nil
	f.problem = ""
	f.options = defaultOptions()
	f.reading = f.w.State.Reading()
	f.preview = submission.Preview{}
	f.doubts = nil
	f.page = page{}
	f.pane = &ui.Pane{
		Title: "Submit to " + f.session.Target().Label, Scopes: scopes,
		View: f.view, Input: f.page.pager.Input, Closed: f.closed,
	}
	f.w.Open(f.pane)
	f.plan()
	f.read()
}

func (f *feature) closed() {
	if f.w.Submitting {
		return // it goes on behind the diff
	}
	f.stop()
	if f.session != f.w.Session {
		f.w.Send(ui.Reopen{Session: f.session})
	}
}

// plan draws the preview again. As a Write it holds back the keys typed ahead.
func (f *feature) plan() {
	session := f.session
	reading := f.reading
	options := f.options
	var preview submission.Preview
	var doubts []string
	f.w.Write(func(ctx context.Context) (err error) {
		preview, err = session.Outbox.Preview(ctx, reading, options)
		if err == nil && preview.Event == model.EventApprove {
			doubts, err = standing.ApprovalWarnings(ctx, session)
		}
		return err
	}, func() {
		f.preview = preview
		f.doubts = doubts
		f.page.show(preview.Parts())
	})
}

// wait does one piece of slow work at a time, and calls done if it succeeds.
func wait[T any](f *feature, doing string, work func(context.Context) (T, error), done func(T)) {
	f.stop()
	stopped := false
	cancel := ui.Go(f.w, work, func(result T, err error) {
		if stopped {
			return
		}
		f.busy = ""
		if err != nil {
			f.problem = cmp.Or(f.problem, err.Error())
			return
		}
		done(result)
	})
	f.busy = doing
	f.stop = func() {
		stopped = true
		f.busy = ""
		cancel()
	}
}

func (f *feature) read() {
	wait(f, "reading "+f.session.Target().Ref.Repository.Kind.Name()+"…", f.session.Outbox.Reconcile, func(pr model.PullRequest) {
		f.reading = pr
		f.plan()
	})
}

func (f *feature) follow() {
	type followed struct {
		session *app.Session
		moves   []submission.Note
	}
	session := f.session
	wait(f, "fetching the new head…", func(ctx context.Context) (to followed, err error) {
		to.session, to.moves, err = session.FollowHead(ctx)
		return to, err
	}, func(to followed) {
		if session != f.w.Session {
			session.Close()
		}
		f.session = to.session
		f.moves = to.moves
		f.problem = ""
		f.page.pager = widget.Pager{}
		f.read()
	})
}

func (f *feature) chooseEvent(event model.Event) {
	session := f.session
	f.w.Write(func(ctx context.Context) error { return session.Outbox.Choose(ctx, event) }, f.plan)
}

func (f *feature) editBody() { f.w.Send(ui.EditBody(f.preview.OwnBody)) }

func (f *feature) toggleSummary() {
	session := f.session
	on := f.preview.SummaryOff
	f.w.Write(func(ctx context.Context) error { return session.Record.SetSummary(ctx, on) }, f.plan)
}

func (f *feature) closeResolved() {
	session := f.session
	plan := f.preview.Plan
	var undo record.Undo
	f.w.Write(func(ctx context.Context) (err error) {
		undo, err = session.Outbox.CloseResolved(ctx, plan)
		return err
	}, func() {
		f.w.Undoable("marking as fixed", undo)
		f.plan()
	})
}

func (f *feature) readAnswers() {
	session := f.session
	answers := f.preview.Unread
	f.w.Write(func(ctx context.Context) error { return session.Outbox.ReadAnswers(ctx, answers) }, f.plan)
}

func (f *feature) send() {
	const progressID = "submit"
	f.stop()
	f.w.Submitting = true
	f.busy = "sending…"
	f.problem = ""
	session := f.session
	options := f.options
	shown := f.preview
	options.Progress = func(p submission.Progress) {
		f.w.Post(func() {
			f.w.ShowProgress(ui.Progress{ID: progressID, Label: p.Doing, Done: int64(p.Done), Total: int64(p.Total)})
		})
	}
	ui.Go(f.w, func(ctx context.Context) (submission.Result, error) {
		return session.Outbox.Submit(ctx, options, &shown)
	}, func(result submission.Result, err error) {
		f.w.EndProgress(progressID)
		f.w.Refresh(func() {
			f.w.Submitting = false
			f.busy = ""
			f.sent(shown.Plan, result, err)
		})
	})
}

// sent keeps the pane open whenever there is more to tell than success.
func (f *feature) sent(shown submission.Plan, result submission.Result, err error) {
	report := result.Surprises(shown)
	if err == nil {
		f.options = defaultOptions()
		f.announce(result)
	}
	switch {
	case !f.w.IsOpen(f.pane):
		f.w.Fail(err)
		if len(report) > 0 && err == nil {
			f.w.Warn("Sent " + result.Counts() + ". " + report[0].String())
		}
		if f.session != f.w.Session {
			f.session.Close() // the user has gone on reading, so the new head is only offered
		}
	case err == nil && len(report) == 0:
		f.w.Close(f.pane)
	default:
		f.moves = report
		f.page.pager = widget.Pager{}
		obstacle, _ := errors.AsType[*submission.Obstacle](err)
		statedByPreview := obstacle != nil && obstacle.Kind != submission.Changed && obstacle.Kind != submission.ReadOnly
		if err != nil && !statedByPreview {
			f.problem = err.Error()
		}
		f.read()
	}
}

// announce names what stayed behind, even if the preview did.
func (f *feature) announce(result submission.Result) {
	sent := "Sent " + result.Counts() + "."
	switch left := submission.LeftBehind(f.w.State); {
	case len(result.Held) > 0:
		f.w.Warn(fmt.Sprintf("%s %d still pending: %s shows why.", sent, len(result.Held), f.w.Keys.Key("submit")))
	case left != "":
		f.w.Notify(sent + " Stayed behind: " + left + ".")
	default:
		f.w.Notify(sent)
	}
}
