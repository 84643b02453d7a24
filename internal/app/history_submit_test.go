package app_test

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

// offers notes what a submit from a machine may publish.
func (h *history) offers(m *machine) {
	for _, f := range m.state().Findings {
		if (f.Decision == model.Accepted || f.Posted()) && f.Title != "" {
			h.allowed[f.Title], h.allowed[f.Body] = true, true
		}
	}
	for _, text := range append(slices.Clip(m.replies), m.body) {
		h.allowed[text] = true
	}
}

// submitsWithFaults ends as it may: in a crash, with the network gone, or well.
func (h *history) submitsWithFaults(m *machine) {
	h.offers(m)
	requests := 8
	if h.gh == nil {
		requests = 30 // a reading takes many
	}
	h.withFaults(requests, func(ctx context.Context) error {
		_, err := m.SubmitUnseen(ctx, submission.SubmitOptions{})
		return err
	})
}

// withFaults fails one of the next few requests, and perhaps all that follow it.
func (h *history) withFaults(requests int, work func(context.Context) error) {
	ctx, kill := context.WithCancel(h.t.Context())
	defer kill()
	failures := []string{drop, badGateway, rateLimit, hang}
	if h.gh != nil {
		failures = append(failures, string(fakegithub.GraphQLFault))
	}
	chosen := fault{failure: failures[h.IntN(len(failures))], applied: h.IntN(2) == 0}
	nth := h.IntN(requests)
	at := h.requests() + nth
	lasting := h.IntN(2) == 0
	switch {
	case chosen.failure == hang:
		chosen.then = kill
	case h.IntN(4) == 0:
		chosen.then = h.pushLines
	}
	h.intercept(func(index int) fault {
		if index == at {
			return chosen
		} else if index > at && lasting {
			return fault{failure: drop}
		}
		return fault{}
	})
	err := work(ctx)
	h.intercept(func(int) fault { return fault{} })
	h.t.Logf("  %s at request %d, applied %v, lasting %v: %v", chosen.failure, nth, chosen.applied, lasting, err)
}

// submitsToASlowHost loses the reply to one write, which may land late, while
// readings miss up to three writes. It ends on a host that has caught up.
func (h *history) submitsToASlowHost(m *machine) {
	h.offers(m)
	fault := fakegithub.Fault{Failure: fakegithub.BadGateway, Applied: true}
	late := h.IntN(2) == 0
	lost, writes, behind := 1+h.IntN(4), 0, 0
	h.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if r.Writes() {
			behind = min(behind+h.IntN(3), writes+1, 3)
			writes++
			if writes == lost {
				if late && strings.HasPrefix(r.Mutations[0], "addPullRequestReview") { // and so the review is still to go
					fault.LandsBefore = "submitPullRequestReview"
				}
				return fault
			}
		} else if r.Name == "PullRequest" && behind > 0 {
			defer func() { behind -= h.IntN(2) }()
			return fakegithub.Fault{Behind: behind}
		}
		return fakegithub.Fault{}
	})
	_, err := m.SubmitUnseen(h.t.Context(), submission.SubmitOptions{})
	h.gh.Intercept(nil)
	h.t.Logf("  lost write %d, landing before %q: %v", lost, fault.LandsBefore, err)
	if err != nil {
		h.submitsAll(m)
	}
}

// submitsAgainAtOnce is killed at one write, and goes on by readings that miss
// some of what it wrote.
func (h *history) submitsAgainAtOnce(m *machine) {
	h.offers(m)
	ctx, kill := context.WithCancel(h.t.Context())
	defer kill()
	last, writes := 1+h.IntN(5), 0
	h.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if r.Writes() {
			writes++
			if writes == last {
				return fakegithub.Fault{Failure: fakegithub.Hang, Applied: true, Then: kill}
			}
		}
		return fakegithub.Fault{}
	})
	_, killed := m.SubmitUnseen(ctx, submission.SubmitOptions{})
	missed, readings := h.IntN(writes+1), 1+h.IntN(3)
	m.missing(missed, readings)
	_, err := m.SubmitUnseen(h.t.Context(), submission.SubmitOptions{})
	h.gh.Intercept(nil)
	h.t.Logf("  killed at write %d: %v; %d readings miss %d: %v", last, killed, readings, missed, err)
	if err != nil {
		h.submitsAll(m)
	}
}

// submitsAndRejects rejects a pending comment in another window, once the draft is begun.
func (h *history) submitsAndRejects(m *machine) {
	h.syncs(m)
	f, ok := h.pick(m, func(f model.Finding) bool { return f.Pending() && m.notes[f.Title] != nil })
	if !ok {
		return
	}
	h.offers(m)
	m.during("addPullRequestReview", func(other submitter) {
		other.did(other.Record.Decide(h.t.Context(), model.Rejected, "", f.ID))
		m.notes[f.Title].decision, h.allowed[f.Title] = model.Rejected, false
	})
	_, err := m.SubmitUnseen(h.t.Context(), submission.SubmitOptions{})
	h.gh.Intercept(nil)
	h.t.Logf("  %v", err)
}

// submitsAll requires that all that the machine had pending arrives, on GitHub in one review.
func (h *history) submitsAll(m *machine) {
	if h.gh != nil {
		h.pr.Age(time.Hour)
	}
	h.syncs(m)
	for _, f := range m.state().Findings {
		if f.Thread != nil {
			m.must(m.Outbox.ReadAnswers(h.t.Context(), submission.Answers(f, *f.Thread)))
		}
	}
	h.offers(m)
	if h.gh != nil {
		h.submitsOneReview(m)
	} else {
		m.submit()
	}
	m.hasPending(0)
	h.showsOnce(m.replies...)
	if m.body != "" {
		h.showsOnce(m.body)
	}
	for _, f := range m.state().Findings {
		if f.Decision == model.Accepted && f.Open() && f.Repeats == "" {
			h.showsOnce(f.Title)
		}
		if n := m.notes[f.Title]; n != nil && !h.published[n.body] && f.Posted() && f.Decision == model.Accepted {
			h.showsOnce(n.body)
		}
	}
	h.writesNothing(func() { m.submit() })
}

func (h *history) submitsOneReview(m *machine) {
	reviews := len(slices.DeleteFunc(h.pr.Reviews(), func(r fakegithub.Review) bool { return r.Author != "reviewer" || r.State == "PENDING" }))
	if m.submit().ReviewURL != "" {
		reviews++
	}
	m.myReviews(reviews)
}
