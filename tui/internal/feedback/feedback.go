// Package feedback is the author's seat: all that was said on a pull request in
// one list, the replies to it, and the request for another review.
package feedback

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"
	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const scope keys.Scope = "Feedback"

const offer = "feedback"

type feature struct {
	w    *ui.Workbench
	pane *ui.Pane

	all  []brief.Feedback
	list widget.List
	// offered is the news that the user has looked at.
	offered string
	// apart is the branch's pull request, if that has a review of its own.
	apart *model.PullRequestRef

	detail   widget.Pager
	detailOf string
	// shown holds the unread answers that have been on screen to their end.
	shown []submission.Answer
	cache card.Cache
	prose proseCache
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature {
	f := &feature{w: w}
	f.pane = &ui.Pane{Scopes: []keys.Scope{scope}, View: f.view, Input: f.list.Input, Selection: f.selection}
	return f
}

func (f *feature) Bindings() []keys.Binding {
	scroll := func(pages float64) func() { return func() { f.detail.Input(ui.Move{Pages: pages}) } }
	return []keys.Binding{
		{Name: "feedback", Scope: keys.Diff, Group: string(scope), Keys: []string{"#"}, Help: "list the pull request's reviews, threads and failed checks", Disabled: f.cannotOpen, Run: f.open},
		{Name: "feedback-accept-reply", Scope: scope, Keys: []string{"a"}, Help: "accept the proposed reply", Hint: "accept reply", Disabled: f.needProposal, Run: f.acceptReply},
		{Name: "feedback-accept-replies", Scope: scope, Keys: []string{"A"}, Help: "accept every proposed reply", Hint: "accept all", Disabled: f.needProposals, Run: f.acceptReplies},
		{Name: "feedback-drop-reply", Scope: scope, Keys: []string{"x"}, Help: "drop the reply", Disabled: f.needReply, Run: f.dropReply},
		{Name: "request-review", Scope: scope, Keys: []string{"@"}, Help: "ask for a review again, or take that back", Hint: "ask again", Disabled: f.needReviewers, Run: f.chooseReviewer},
		{Name: "feedback-pull-request", Scope: scope, Keys: []string{"o"}, Help: "open the branch's pull request, to submit", Hint: "open to submit", Disabled: f.needBranch, Run: f.openPullRequest},
		{Name: "feedback-show", Scope: scope, Keys: []string{"enter"}, Help: "show the thread in the diff", Hint: "show", Disabled: f.w.NeedFinding, Run: f.reveal},
		{Name: "feedback-scroll-down", Scope: scope, Keys: []string{"J"}, Help: "scroll its text down", Run: scroll(0.5)},
		{Name: "feedback-scroll-up", Scope: scope, Keys: []string{"K"}, Help: "scroll its text up", Run: scroll(-0.5)},
	}
}

func (f *feature) Update(msg tea.Msg) {
	switch msg.(type) {
	case ui.Ready:
		f.refresh()
		f.followBranch()
	case ui.StateChanged:
		f.refresh()
	case ui.Handled:
		card.MarkRead(f.w, &f.shown)
	case ui.ThemeChanged:
		f.cache = card.Cache{}
		f.prose = proseCache{}
	}
}

// pullRequest is the one under review, or that of the branch, or nil.
func (f *feature) pullRequest() *model.PullRequest {
	return cmp.Or(f.w.State.PullRequest, f.w.State.BranchPullRequest)
}

func (f *feature) refresh() {
	pr := f.pullRequest()
	if pr == nil || !f.w.Ready {
		f.all = nil
		f.list.SetLen(0)
		f.w.Withdraw(offer)
		return
	}
	selected := f.current().ID
	if f.offered == "" { // until the list has been opened, its cursor stays at the top
		selected = ""
	}
	f.all = brief.AllFeedback(*pr, f.w.State.Findings)
	f.list.SetLen(len(f.all))
	if at := slices.IndexFunc(f.all, func(entry brief.Feedback) bool { return entry.ID == selected }); at >= 0 {
		f.list.Follow(at, len(f.all))
	}
	f.pane.Title = "Feedback on " + pr.Ref.String()
	f.pane.Note = f.requestsNote()
	f.announce(*pr)
}

// announce offers the list to the author, and on any branch, until they have looked.
func (f *feature) announce(pr model.PullRequest) {
	onBranch := f.w.State.BranchPullRequest != nil
	news := "no feedback yet"
	if len(f.all) > 0 {
		news = text.Pluralize(len(f.all), "piece") + " of feedback"
	}
	if proposed := f.w.State.ProposedAnswers(); proposed > 0 {
		news += fmt.Sprintf(", %d with a reply proposed", proposed)
	}
	if f.w.IsOpen(f.pane) {
		f.offered = news
	}
	forAuthor := onBranch || (pr.Mine && len(f.all) > 0)
	if !forAuthor || news == f.offered {
		f.w.Withdraw(offer)
		return
	}
	subject := "Your pull request has "
	if onBranch {
		subject = fmt.Sprintf("Pull request #%d: ", pr.Ref.Number)
	}
	f.w.Offer(ui.Offer{ID: offer, Text: subject + news, Action: "feedback", Label: "list"})
}

func (f *feature) cannotOpen() string {
	if reason := f.w.NeedReady(); reason != "" || f.pullRequest() != nil || f.apart != nil {
		return reason
	}
	return "No pull request is known for this change."
}

func (f *feature) open() {
	if f.pullRequest() == nil {
		f.openPullRequest()
		return
	}
	f.w.Open(f.pane)
	f.refresh()
}

func (f *feature) current() brief.Feedback {
	if at := f.list.Cursor(); at >= 0 {
		return f.all[at]
	}
	return brief.Feedback{}
}

func (f *feature) selection() ui.Selection {
	if finding := f.w.Finding(f.current().ID); finding != nil {
		return ui.Selection{Anchor: finding.Anchor, Finding: finding}
	}
	return ui.Selection{}
}

func (f *feature) reveal() {
	id := f.current().ID
	f.w.CloseAll()
	f.w.Reader.RevealCard(id)
}

func (f *feature) needReply() string {
	if _, queued := f.w.State.QueuedReply(f.current().ID); !queued {
		return "No reply is proposed or pending for this."
	}
	return ""
}

func (f *feature) needProposal() string {
	if reply, _ := f.w.State.QueuedReply(f.current().ID); reply.Decision != model.Proposed {
		return "No reply is proposed for this. One is, after a push that changes a thread's code."
	}
	return ""
}

func (f *feature) needProposals() string {
	if f.w.State.ProposedAnswers() == 0 {
		return "No reply is proposed. One is, after a push that changes a thread's code."
	}
	return ""
}

func (f *feature) acceptReply() {
	id := f.current().ID
	f.list.Select(f.list.Cursor() + 1)
	f.w.Change("accepting the reply", func(ctx context.Context) (record.Undo, error) { return f.w.Session.Record.Reply(ctx, id, "") })
}

func (f *feature) acceptReplies() {
	f.w.Change("accepting the replies", f.w.Session.Record.AcceptAnswers)
}

func (f *feature) dropReply() {
	id := f.current().ID
	f.w.Change("dropping the reply", func(ctx context.Context) (record.Undo, error) {
		return f.w.Session.Record.Unqueue(ctx, id, model.Reply)
	})
}

func (f *feature) needBranch() string {
	if f.w.Session.Target().Kind == app.PullRequest {
		return "This is the pull request."
	}
	return ""
}
