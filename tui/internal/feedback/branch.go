package feedback

import (
	"context"
	"errors"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const (
	branchInterval = 2 * time.Minute
	apartOffer     = "branch-pull-request"
)

// followBranch keeps reading a local branch's pull request. Local work goes on
// without it, so a failure is not shown.
func (f *feature) followBranch() {
	if f.w.Session.Target().Branch == "" {
		return
	}
	ui.Go(f.w, f.w.Session.TakeInPullRequest, func(found app.BranchPullRequest, err error) {
		if errors.Is(err, forge.ErrNotSignedIn) {
			return
		}
		f.w.After(branchInterval, f.followBranch)
		switch {
		case err != nil:
		case found.Shared:
			f.w.Reload()
		default:
			f.apart = &found.Ref
			f.w.Offer(ui.Offer{ID: apartOffer, Text: "This branch has the pull request " + found.Ref.String(), Action: "feedback", Label: "open it"})
		}
	})
}

func (f *feature) openPullRequest() {
	ref := f.apart
	if pr := f.pullRequest(); pr != nil {
		ref = &pr.Ref
	}
	if ref == nil {
		return
	}
	request := app.PullRequestTarget(*ref).Request()
	request.PreferStored = true
	focused := f.w.Focused()
	ui.Go(f.w, func(ctx context.Context) (*app.Session, error) { return f.w.App.Open(ctx, request, app.Listed) },
		func(session *app.Session, err error) {
			switch {
			case err != nil:
				f.w.Fail(err)
			case f.w.Focused() != focused: // the user has gone on to something else
				session.Close()
			default:
				f.w.Send(ui.Reopen{Session: session})
			}
		})
}
