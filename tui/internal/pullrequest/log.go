package pullrequest

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const (
	logScope   keys.Scope = "A failed check"
	rerunScope keys.Scope = "Running a job again"
)

// A logPane shows the end of one failed check's log at a time.
type logPane struct {
	w        *ui.Workbench
	pane     *ui.Pane
	question *ui.Pane
	pager    widget.Pager
	// pr is as it was when the pane opened, so that news does not change what a key acts on.
	pr      model.PullRequest
	failed  []model.Check
	current int
}

func (l *logPane) bindings() []keys.Binding {
	turn := func(by int) func() { return func() { l.show((l.current + by + len(l.failed)) % len(l.failed)) } }
	several := func() bool { return len(l.failed) > 1 }
	return []keys.Binding{
		{Name: "check-rerun", Scope: logScope, Keys: []string{"r"}, Help: "run the job again, after asking", Hint: "run again", Disabled: l.needJob, Run: l.ask},
		{Name: "check-next", Scope: logScope, Keys: []string{"tab", "l", "right"}, Help: "go to the next failed check", Hint: "next check", HintWhen: several, Run: turn(1)},
		{Name: "check-previous", Scope: logScope, Keys: []string{"shift+tab", "h", "left"}, Help: "go to the previous failed check", Run: turn(-1)},
		{Name: "check-rerun-send", Scope: rerunScope, Keys: []string{"ctrl+s"}, Help: "start the job", Hint: "run again", Run: l.rerun},
	}
}

func (f *feature) needFailure() string {
	if reason := f.unavailable(); reason != "" {
		return reason
	}
	pr := f.w.State.PullRequest
	switch {
	case pr.Listing().Checks == model.CheckFailed:
		return ""
	case pr.ChecksProblem != "":
		return pr.ChecksProblem
	}
	return "No check has failed."
}

// openLog begins with the check whose annotation is at the cursor.
func (f *feature) openLog() {
	l := &f.log
	l.pr = *f.w.State.PullRequest
	l.failed = f.page().inState(model.CheckFailed)
	at := f.w.Reader.Cursor()
	first := 0
	for _, n := range f.notes {
		if n.id() == at.CardID || (n.Path == at.Path && n.Line == at.Line) {
			first = max(slices.IndexFunc(l.failed, func(c model.Check) bool { return c.Name == n.check }), first)
		}
	}
	l.pane = &ui.Pane{Scopes: []keys.Scope{logScope}, View: l.view, Input: l.pager.Input}
	l.show(first)
	f.w.Open(l.pane)
}

func (l *logPane) show(index int) {
	l.current = index
	l.pane.Title = l.failed[index].Name + " failed"
	l.pane.Note = fmt.Sprintf("%d of %d", index+1, len(l.failed))
	l.pager.Input(ui.Move{Rows: math.MaxInt32 / 2}) // the error is at the end
}

func (l *logPane) view(width, height int) []string {
	th := l.w.Theme
	check := l.failed[l.current]
	rows := markdown.Paragraph(th.Muted, "", widget.Join("\n", check.Summary, "There is no log to show: it has expired, or is kept elsewhere."), width)
	if check.Log != "" {
		rows = markdown.Paragraph(theme.Style{}, "", check.Log, width)
	}
	if check.URL != "" {
		rows = slices.Concat(rows, []string{""}, markdown.Paragraph(th.Muted, "", check.URL, width))
	}
	return l.pager.View(rows, height)
}

func (l *logPane) needJob() string {
	if len(l.failed) == 0 || l.failed[l.current].Job == "" {
		return "This check can be run again only where it runs."
	}
	return ""
}

func (l *logPane) ask() {
	question := fmt.Sprintf("Run %s again at %.7s?", l.failed[l.current].Name, l.pr.Head)
	l.question = &ui.Pane{Title: l.pr.Ref.String(), Layout: ui.Modal, Scopes: []keys.Scope{rerunScope}}
	l.question.View = func(width, _ int) []string {
		th := l.w.Theme
		return append(markdown.Paragraph(th.Title, "", question, width), "",
			widget.Hint(th, l.w.Keys.Key("check-rerun-send"), "run it")+"   "+widget.Hint(th, l.w.Keys.Key("pane-close"), "leave it"))
	}
	l.w.Open(l.question)
}

func (l *logPane) rerun() {
	const progressID = "rerun"
	w := l.w
	pr := l.pr
	check := l.failed[l.current]
	w.Close(l.question)
	w.Close(l.pane)
	w.ShowProgress(ui.Progress{ID: progressID, Label: "starting " + check.Name})
	ui.Go(w, func(ctx context.Context) (struct{}, error) {
		err := standing.Rerun(ctx, w.App, pr, check)
		if err == nil {
			_ = w.Session.ReadStanding(ctx) // the next look for news does it too
		}
		return struct{}{}, err
	}, func(_ struct{}, err error) {
		w.EndProgress(progressID)
		w.Reload()
		w.Notify(check.Name + " is running again.")
		if err != nil {
			w.Warn(err.Error())
		}
	})
}
