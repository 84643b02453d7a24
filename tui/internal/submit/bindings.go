package submit

import (
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
)

const scope keys.Scope = "Submitting"

var scopes = []keys.Scope{scope}

func (f *feature) Bindings() []keys.Binding {
	choose := func(change func(*submission.SubmitOptions)) func() {
		return func() {
			change(&f.options)
			f.plan()
		}
	}
	event := func(e model.Event) func() { return func() { f.chooseEvent(e) } }
	draft := func(c submission.DraftChoice) func() {
		return choose(func(o *submission.SubmitOptions) { o.Draft = c })
	}
	inPane := []keys.Binding{
		{Name: "submit-send", Keys: []string{"ctrl+s"}, Help: "send what is shown", Hint: "send", Disabled: f.cannotSend, Run: f.send},
		{Name: "submit-comment", Keys: []string{"c"}, Help: "only comment", Run: event(model.EventComment)},
		{Name: "submit-approve", Keys: []string{"a"}, Help: "approve", Disabled: f.needOthersPullRequest, Run: event(model.EventApprove)},
		{Name: "submit-request-changes", Keys: []string{"r"}, Help: "request changes", Disabled: f.needOthersPullRequest, Run: event(model.EventRequestChanges)},
		{Name: "submit-body", Keys: []string{"b", "e"}, Help: "write the review's body", Hint: "body", Run: f.editBody},
		{Name: "submit-summary", Keys: []string{"s"}, Help: "turn the summary, score and round badges off or on for this repository", Run: f.toggleSummary},
		{Name: "submit-close-resolved", Keys: []string{"f"}, Help: "with an approval, mark your resolved threads as fixed", Disabled: f.needClosable, Run: f.closeResolved},
		{Name: "submit-read-answers", Keys: []string{"enter"}, Help: "mark the answers shown as read", Disabled: f.needAnswers, Run: f.readAnswers},
		{Name: "submit-follow-head", Keys: []string{"m"}, Help: "move the comments to the new head", Disabled: f.need(submission.HeadMoved), Run: f.follow},
		{Name: "submit-include-draft", Keys: []string{"i"}, Help: "include the review begun in the browser", Disabled: f.need(submission.OtherDraft), Run: draft(submission.IncludeDraft)},
		{Name: "submit-discard-draft", Keys: []string{"D"}, Help: "delete the review begun in the browser when sending", Disabled: f.need(submission.OtherDraft), Run: draft(submission.DiscardDraft)},
		{Name: "submit-allow-closed", Keys: []string{"y"}, Help: "allow a closed pull request", Disabled: f.need(submission.Closed), Run: choose(func(o *submission.SubmitOptions) { o.AllowClosed = true })},
	}
	for i, b := range inPane {
		inPane[i].Scope = scope
		inPane[i].Disabled = func() string {
			if f.w.Submitting {
				return alreadySending
			}
			return b.Unavailable()
		}
	}
	return append([]keys.Binding{{
		Name: "submit", Scope: keys.Finding, Group: string(scope), Keys: []string{"S"},
		Help: "preview the pending review, to submit it", Hint: "submit", Disabled: f.cannotOpen, Run: f.open,
	}}, inPane...)
}

const alreadySending = "The review is being sent."

func (f *feature) cannotOpen() string {
	switch {
	case f.w.State.BranchPullRequest != nil:
		return "Submit from the pull request: " + f.w.Keys.Key("feedback") + " and then " + f.w.Keys.Key("feedback-pull-request") + " opens it."
	case f.w.Session.Target().Kind != app.PullRequest:
		return "Only a pull request takes a review: open it by its number. These notes are for the brief."
	case f.w.Submitting:
		return alreadySending
	}
	return f.w.NeedReady()
}

func (f *feature) cannotSend() string {
	switch {
	case f.preview.Obstacle != nil:
		return "Not yet: " + f.preview.Obstacle.Message + "."
	case f.preview.Empty() && len(f.preview.Dropped) == 0:
		return "There is nothing to send."
	}
	return ""
}

func (f *feature) needOthersPullRequest() string {
	if f.reading.Mine && !f.reading.Traits.OwnVerdicts {
		return f.reading.Ref.Repository.Kind.Name() + " lets you only comment on your own pull request."
	}
	return ""
}

func (f *feature) needClosable() string {
	if len(f.preview.Closable) == 0 {
		return "That is for an approval, when a thread of yours is resolved and still counts as open."
	}
	return ""
}

func (f *feature) needAnswers() string {
	if len(f.preview.Unread) == 0 {
		return "There is no unread answer."
	}
	return ""
}

func (f *feature) need(kind submission.ObstacleKind) func() string {
	return func() string {
		if o := f.preview.Obstacle; o == nil || o.Kind != kind {
			return "That choice is not needed now."
		}
		return ""
	}
}
