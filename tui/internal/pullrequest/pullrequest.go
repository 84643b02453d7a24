// Package pullrequest shows a pull request's description, where it stands, its
// checks, commits and the comments that are on no line. It leads on to the others
// of its stack, and to the inbox.
package pullrequest

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const scope keys.Scope = "The pull request"

const tabGap = 3

type feature struct {
	w       *ui.Workbench
	pane    *ui.Pane
	current int
	pagers  [tabCount]widget.Pager

	// drawn holds each tab's rows at one width, since Markdown is slow to draw.
	drawn [tabCount][]string
	width int
	// markdown outlives drawn, so that a refresh draws only what is new.
	markdown map[string][]string

	messages int // pending general comments, as last shown
	toEnd    bool

	submitted time.Time // when the round ended, as last seen

	intro *intro // nil unless it shows
	notes []note
	log   logPane
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w, log: logPane{w: w}} }

func (f *feature) Bindings() []keys.Binding {
	turn := func(by int) func() { return func() { f.current = (f.current + by + tabCount) % tabCount } }
	return append([]keys.Binding{
		{Name: "pull-request", Scope: keys.Diff, Keys: []string{"I"}, Help: "show where it stands, the description, checks, commits and comments", Hint: "about", Rank: keys.Minor, Disabled: f.unavailable, Run: f.open},
		{Name: "close-intro", Scope: keys.Diff, Keys: []string{"esc"}, Help: "hide the card above the diff", Run: f.closeIntro},
		{Name: "check-log", Scope: keys.Diff, Keys: []string{"%"}, Help: "read the end of a failed check's log, or run it again", Hint: "failed check", Rank: keys.Minor, Disabled: f.needFailure, Run: f.openLog},
		{Name: "stack-up", Scope: keys.Diff, Keys: []string{"^", "alt+up"}, Help: "go to the pull request above in the stack", Hint: "up the stack", Rank: keys.Minor, Disabled: f.needNeighbour(up), Run: f.climb(up)},
		{Name: "stack-down", Scope: keys.Diff, Keys: []string{"_", "alt+down"}, Help: "go to the pull request below in the stack", Hint: "down the stack", Rank: keys.Minor, Disabled: f.needNeighbour(down), Run: f.climb(down)},
		{Name: "inbox", Scope: keys.Diff, Keys: []string{"~"}, Help: "go to the inbox", Hint: "inbox", Rank: keys.Leading, HintWhen: f.dealtWith, Disabled: f.needRest, Run: func() { f.w.Send(ui.ShowInbox{}) }},
		{Name: "pull-request-next", Scope: scope, Keys: []string{"tab", "l", "right"}, Help: "go to the next tab", Hint: "next tab", Run: turn(1)},
		{Name: "pull-request-previous", Scope: scope, Keys: []string{"shift+tab", "h", "left"}, Help: "go to the previous tab", Run: turn(-1)},
	}, f.log.bindings()...)
}

func (f *feature) Update(msg tea.Msg) {
	switch msg.(type) {
	case ui.Opened:
		f.introduce()
	case ui.Ready:
		f.submitted = f.w.State.Round().EndedAt
		f.annotate()
		if f.intro != nil {
			f.w.Keep(func(ctx context.Context) error { return standing.Introduced(ctx, f.w.Session) })
		}
	case ui.StateChanged:
		f.drawn = [tabCount][]string{}
		f.followSubmit()
		f.showNewMessage()
		f.annotate()
		if f.intro != nil && f.unavailable() == "" {
			f.intro.news = standing.MergeLines(f.w.State.Reading())
		}
	case ui.Handled:
		f.setScopes()
	case ui.ThemeChanged:
		f.width = 0
	}
}

// followSubmit reads again where the pull request stands, which a review may have changed.
func (f *feature) followSubmit() {
	ended := f.w.State.Round().EndedAt
	if !f.w.Ready || f.unavailable() != "" || !ended.After(f.submitted) {
		return
	}
	f.submitted = ended
	session := f.w.Session
	ui.Go(f.w, func(ctx context.Context) (struct{}, error) {
		return struct{}{}, session.ReadStanding(ctx)
	}, func(struct{}, error) { f.w.Reload() }) // after a failure, the next look for news does it
}

// showNewMessage scrolls to what the user has just written, which comes last.
func (f *feature) showNewMessage() {
	comments := slices.DeleteFunc(slices.Clone(f.w.State.Messages), func(m record.Message) bool { return m.Reaction != "" })
	if len(comments) > f.messages && f.w.Writing() && f.current == commentsTab {
		f.toEnd = true
	}
	f.messages = len(comments)
}

func (f *feature) unavailable() string {
	switch pr := f.w.State.PullRequest; {
	case f.w.Session.Target().Kind != app.PullRequest:
		return "This is not a pull request."
	case pr == nil || pr.ID == "":
		return "The pull request is still being read."
	}
	return ""
}

func (f *feature) needRest() string {
	if f.w.Submitting || f.w.Merging {
		return "Wait for what is being sent."
	}
	return ""
}

// dealtWith reports whether the user has nothing left to do here.
func (f *feature) dealtWith() bool {
	if f.unavailable() != "" || f.w.Pending > 0 {
		return false
	}
	return f.w.State.Round().Ended() || !f.w.State.PullRequest.Open()
}

func (f *feature) open() {
	f.closeIntro()
	f.pane = &ui.Pane{Title: f.w.Session.Target().Label, Scopes: []keys.Scope{scope}, View: f.view, Input: f.input}
	f.w.Open(f.pane)
}

// setScopes gives the page of comments its keys.
func (f *feature) setScopes() {
	if f.pane == nil {
		return
	}
	f.pane.Scopes = []keys.Scope{scope}
	if f.current == commentsTab {
		f.pane.Scopes = []keys.Scope{keys.Comments, scope}
	}
}

func (f *feature) page() page {
	return page{f.w.State.Reading(), f.w.State, f.w.Theme, f.width, f.markdown}
}

func (f *feature) view(width, height int) []string {
	if width != f.width {
		f.width = width
		f.drawn = [tabCount][]string{}
		f.markdown = map[string][]string{}
	}
	page := f.page()
	tabs := page.tabs()
	if f.drawn[f.current] == nil {
		f.drawn[f.current] = tabs[f.current].rows()
	}
	var bar string
	for i := f.firstTab(tabs); i < tabCount; i++ {
		style := tabs[i].style
		if i == f.current {
			style = f.w.Theme.Selected
		}
		bar += style.Render(tabs[i].caption(i == f.current)) + cells.Spaces(tabGap)
	}
	rows := f.drawn[f.current]
	pager := &f.pagers[f.current]
	if f.toEnd {
		f.toEnd = false
		pager.Input(ui.Move{Rows: len(rows)})
	}
	shown := pager.View(rows, height-2)
	f.pane.Note = "fetched " + ago(page.FetchedAt)
	if pager.More(rows) {
		f.pane.Note += ", more below"
	}
	return append([]string{cells.Truncate(bar, width), ""}, shown...)
}

// firstTab is where the bar begins, so that the current tab is in sight.
func (f *feature) firstTab(tabs [tabCount]tab) int {
	room := f.width - cells.Width(cells.Ellipsis)
	for i := f.current; i >= 0; i-- {
		room -= cells.Width(tabs[i].caption(false))
		if room < 0 {
			return min(i+1, f.current)
		}
		room -= tabGap
	}
	return 0
}

func (f *feature) input(msg tea.Msg) {
	f.pagers[f.current].Input(msg)
	if click, ok := msg.(ui.Click); ok && click.Y == 0 {
		tabs := f.page().tabs()
		for i := f.firstTab(tabs); i < tabCount; i++ {
			click.X -= cells.Width(tabs[i].caption(false)) + tabGap
			if click.X < 0 {
				f.current = i
				return
			}
		}
	}
}
