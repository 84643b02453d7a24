// Package contract holds every host to one promise: whatever befalls a request of a
// submit, the review arrives whole and exactly once. A host joins with an adapter.
package contract

import (
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/internal/testkit/faultproxy"
	"github.com/gh-grippy/gh-grippy/model"
)

// An adapter opens a pull request, by "author", that changes some files.
type adapter func(t *testing.T, before, after map[string]string) stage

// A stage is one pull request on a host.
type stage struct {
	Ref model.PullRequestRef
	// Network and Address are where the host takes plain HTTP, as for net.Dial.
	Network, Address string
	// Author and Reviewer are tokens.
	Author, Reviewer string
	// Push adds a commit to the pull request, and returns once the host shows it.
	Push func(files map[string]string)
}

// A mishap is a fault at one request. One that kills ends the program there.
type mishap struct {
	fault faultproxy.Fault
	kills bool
}

func mishapsOf(r faultproxy.Request) []mishap {
	all := []mishap{{faultproxy.Dropped, true}, {faultproxy.Failed, false}, {faultproxy.RateLimited, false}, {faultproxy.SignedOut, false}, {faultproxy.Dropped, false}}
	// GitLab refuses an approval with a 401, so one from a token that still works is an answer.
	if strings.HasSuffix(r.Path, "/approve") {
		all = slices.DeleteFunc(all, func(m mishap) bool { return m.fault == faultproxy.SignedOut })
	}
	if r.Writes() {
		return append(all, mishap{faultproxy.DroppedApplied, true}, mishap{faultproxy.DroppedApplied, false},
			mishap{faultproxy.FailedApplied, false}, mishap{faultproxy.Late, false})
	}
	return all
}

// keepsTheContract walks each request of a submit with each mishap. Unless
// GRIPPY_TEST_TRIALS is set, each request meets only some of them, in turn.
func keepsTheContract(t *testing.T, open adapter) {
	t.Parallel()
	clean := newReview(t, open)
	if _, err := clean.submit(t.Context()); err != nil {
		t.Fatal(err)
	}
	requests := clean.proxy.Requests()
	clean.checkArrivedOnce()

	thorough := os.Getenv("GRIPPY_TEST_TRIALS") != ""
	writes := len(slices.DeleteFunc(slices.Clone(requests), func(r faultproxy.Request) bool { return !r.Writes() }))
	for _, request := range requests {
		for i, m := range mishapsOf(request) {
			oneOfFew := request.Writes() && writes <= 3
			if thorough || oneOfFew || inQuickWalk(request, i, m) {
				name := fmt.Sprintf("%d %s %s %s kills=%v", request.Index, request.Method, path.Base(request.Path), m.fault, m.kills)
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					survives(newReview(t, open), request.Index, m)
				})
			}
		}
	}
	t.Run("a push as it is approved", func(t *testing.T) { approvesOnlyWhatWasRead(newReview(t, open)) })
}

// inQuickWalk takes for every write the kill that leaves it in doubt, and one more mishap.
func inQuickWalk(r faultproxy.Request, i int, m mishap) bool {
	if r.Writes() {
		return m == mishap{faultproxy.DroppedApplied, true} || i == r.Index%len(mishapsOf(r))
	}
	return r.Index%6 == 0 && i == r.Index/6%len(mishapsOf(r))
}

func survives(r *review, index int, m mishap) {
	ctx, kill := context.WithCancel(r.t.Context())
	defer kill()
	r.proxy.Intercept(func(request faultproxy.Request) faultproxy.Fault {
		if request.Index == index {
			return m.fault
		}
		if request.Index > index && m.kills {
			kill()
			return faultproxy.Dropped
		}
		return ""
	})
	_, err := r.submit(ctx)
	began := slices.ContainsFunc(r.proxy.Requests(), faultproxy.Request.Writes)
	mayEnd := m.kills || m.fault == faultproxy.SignedOut || !began
	if err != nil && !mayEnd {
		r.t.Errorf("the submit did not outlast it: %v", err)
	}
	if err != nil {
		r.restart()
		if _, err := r.submit(r.t.Context()); err != nil {
			r.t.Fatalf("the second submit: %v", err)
		}
	}
	r.checkArrivedOnce()
}

// approvesOnlyWhatWasRead pushes between the last look at the head and the approval.
func approvesOnlyWhatWasRead(r *review) {
	reviewed := r.Source.Change().Head
	pushed := false
	r.proxy.Intercept(func(request faultproxy.Request) faultproxy.Fault {
		approves := strings.Contains(request.Body, `"APPROVE`) || strings.Contains(request.Body, `"vote"`) || strings.HasSuffix(request.Path, "/approve")
		if approves && request.Writes() && !pushed {
			pushed = true
			r.stage.Push(map[string]string{"unread.go": "steal()\n"})
		}
		return ""
	})
	result, err := r.Outbox.Submit(r.t.Context(), submission.SubmitOptions{}, nil)
	r.must(err)
	pr := r.readAs(r.stage.Reviewer)
	if !pushed || pr.Head == reviewed {
		r.t.Fatal("no approval was seen, or no push")
	}
	// GitHub's approval stands, and is of the commit that was read.
	if pr.Ref.Repository.Kind != model.GitHub && (verdictOf(pr) == "APPROVED" || len(result.Held) == 0) {
		r.t.Errorf("the verdict is %q, and the user is told %v", verdictOf(pr), result.Held)
	}
}
