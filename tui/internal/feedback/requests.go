package feedback

import (
	"context"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

func (f *feature) needReviewers() string {
	if pr := f.pullRequest(); pr == nil || len(record.Reviewers(*pr)) == 0 {
		return "Nobody has reviewed yet, so nobody can be asked again."
	}
	return ""
}

func (f *feature) requestsNote() string {
	var logins []string
	for _, request := range f.w.State.Requests {
		logins = append(logins, request.Reviewer)
	}
	if logins == nil {
		return ""
	}
	return "the next submit asks " + strings.Join(logins, ", ")
}

func (f *feature) isQueued(login string) bool {
	return slices.ContainsFunc(f.w.State.Requests, func(r model.ReviewRequest) bool { return r.Reviewer == login })
}

func (f *feature) chooseReviewer() {
	reviewers := record.Reviewers(*f.pullRequest())
	choices := []widget.Choice{{Label: "Everyone who has not approved"}}
	for _, r := range reviewers {
		detail := strings.ReplaceAll(strings.ToLower(r.State), "_", " ")
		if f.isQueued(r.Author) {
			detail = "pending; take it back"
		}
		choices = append(choices, widget.Choice{Label: r.Author, Detail: detail})
	}
	widget.Pick(f.w, "Ask for a review again", choices, func(index int) {
		if index == 0 {
			f.request()
		} else if login := reviewers[index-1].Author; f.isQueued(login) {
			f.w.Write(func(ctx context.Context) error { return f.w.Session.Record.CancelRequests(ctx, login) }, nil)
		} else {
			f.request(login)
		}
	})
}

func (f *feature) request(names ...string) {
	var logins []string
	f.w.Write(func(ctx context.Context) (err error) {
		logins, err = f.w.Session.Record.RequestReviews(ctx, names...)
		return err
	}, func() { f.w.Notify("The next submit asks " + strings.Join(logins, ", ") + " to review again.") })
}
