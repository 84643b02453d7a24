package contract

import (
	"encoding/json"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/faultproxy"
	"github.com/gh-grippy/gh-grippy/internal/testkit/realgitea"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestRealGitea(t *testing.T) {
	gitea := realgitea.Start(t)
	// A repository is slow to make, so one that a case has left as it was serves the next.
	unused := make(chan *realgitea.PullRequest, 100)
	whole := t
	var latest atomic.Pointer[realgitea.PullRequest]
	open := func(t *testing.T, before, after map[string]string) stage {
		var pr *realgitea.PullRequest
		select {
		case pr = <-unused:
			pr.Replace(t)
		default:
			pr = gitea.Open(whole, before, after)
		}
		latest.Store(pr)
		pushed := false
		t.Cleanup(func() {
			if !pushed {
				unused <- pr
			}
		})
		return stage{
			Ref: pr.Ref, Network: "tcp", Address: gitea.Address, Author: gitea.Author, Reviewer: gitea.Reviewer,
			Push: func(files map[string]string) {
				pushed = true
				pr.Commit(files)
				pr.Push()
			},
		}
	}
	keepsTheContract(t, open)
	t.Run("a review cut off midway", func(t *testing.T) {
		r := newReview(t, open)
		cutOffMidway(r, latest.Load().Browser(t, "reviewer"))
	})
	t.Run("a verdict that lands twice", func(t *testing.T) { verdictLandsTwice(newReview(t, open)) })
}

// cutOffMidway leaves what Gitea would: a pending review with some of the comments and no body.
func cutOffMidway(r *review, browser realgitea.Browser) {
	cut := false
	r.proxy.Intercept(func(request faultproxy.Request) faultproxy.Fault {
		if cut || !request.Writes() {
			return ""
		}
		cut = true
		var sent struct {
			Comments []struct {
				Path, Body string
				Line       int `json:"new_position"`
			}
		}
		_ = json.Unmarshal([]byte(request.Body), &sent)
		for _, c := range sent.Comments[:3] {
			if c.Line > 0 {
				browser.Draft(c.Path, c.Line, c.Body)
			}
		}
		return faultproxy.Dropped
	})
	_, err := r.submit(r.t.Context())
	r.must(err)
	r.checkArrivedOnce()
}

// verdictLandsTwice has no comments, so that the second copy dismisses the first.
func verdictLandsTwice(r *review) {
	_, err := r.submit(r.t.Context())
	r.must(errors.Join(err, r.Outbox.Choose(r.t.Context(), model.EventRequestChanges)))
	late := faultproxy.Late
	r.proxy.Intercept(func(request faultproxy.Request) (fault faultproxy.Fault) {
		if request.Writes() {
			fault, late = late, fault
		}
		return fault
	})
	_, err = r.submit(r.t.Context())
	r.must(err)
	if pr := r.readAs(r.stage.Reviewer); verdictOf(pr) != "CHANGES_REQUESTED" || len(pr.Reviews) != 3 {
		r.t.Errorf("the verdict is %s, after %d reviews with the author's", verdictOf(pr), len(pr.Reviews))
	}
}
