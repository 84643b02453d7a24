package app_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

// payCode is 300 numbered lines, with those in the given ranges reworded.
func payCode(changed ...[2]int) string {
	var code strings.Builder
	for n := 1; n <= 300; n++ {
		word := "old"
		if slices.ContainsFunc(changed, func(r [2]int) bool { return n >= r[0] && n <= r[1] }) {
			word = "new"
		}
		fmt.Fprintf(&code, "%s%d()\n", word, n)
	}
	return code.String()
}

// changedPayCode has hunks on lines 7-143 and 157-168.
func changedPayCode() string { return payCode([2]int{10, 140}, [2]int{160, 165}) }

// A submitter is a reviewer at one machine, with one pull request open.
type submitter struct {
	*app.Session
	t  *testing.T
	gh *fakegithub.Server
	pr *fakegithub.PullRequest
}

func newSubmitter(t *testing.T) submitter {
	t.Helper()
	gh := fakegithub.New(t)
	pr := gh.Repository("acme/shop", fakegithub.Files{"pay.go": payCode()}).Open("Retry", fakegithub.Files{"pay.go": changedPayCode()})
	return submitter{t: t, gh: gh, pr: pr}.onNewMachine()
}

func (s submitter) onNewMachine() submitter { return s.onNewMachineIn(s.t.TempDir()) }

func (s submitter) onNewMachineIn(dir string) submitter {
	s.t.Helper()
	settings := config.Defaults()
	settings.WriteInterval = 0
	a := app.New(s.t.Context(), app.Options{Settings: settings, Dir: dir, DataDir: s.t.TempDir()})
	s.t.Cleanup(a.Close)
	s.Session = app.On(a)
	s.signIn("reviewer", fakegithub.CanResolve, 0)
	return s.synced()
}

func (s submitter) signIn(login string, access fakegithub.Access, timeout time.Duration) {
	client, err := forge.Open(s.gh.Host, forge.Options{Token: s.gh.Token(login, access), Socket: s.gh.Socket, Timeout: timeout})
	s.must(err)
	s.App.Hosts.SetClient(s.gh.Host, client)
}

// synced is the submitter after looking at the pull request as it is now.
func (s submitter) synced() submitter {
	s.t.Helper()
	session, err := s.App.Open(s.t.Context(), app.Request{Target: s.gh.Host + "/" + s.pr.String()}, app.Synced)
	s.must(err)
	s.t.Cleanup(session.Close)
	s.Session = session
	return s
}

func (s submitter) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s submitter) did(_ record.Undo, err error) {
	s.t.Helper()
	s.must(err)
}

func (s submitter) commentAt(at record.Place, remark record.Remark) string {
	s.t.Helper()
	f, _, err := s.Record.Add(s.t.Context(), at, remark)
	s.must(err)
	return f.ID
}

func (s submitter) comment(line int, body string, severity model.Severity) string {
	s.t.Helper()
	return s.commentAt(record.Place{Path: "pay.go", Line: line}, record.Remark{Wording: model.Wording{Body: body}, Severity: severity})
}

func (s submitter) reword(id, body string) {
	s.t.Helper()
	_, _, err := s.Record.Edit(s.t.Context(), id, record.Edit{Change: func(r *record.Remark) { r.Body = body }})
	s.must(err)
}

func (s submitter) state() record.State {
	s.t.Helper()
	state, err := s.Record.State(s.t.Context())
	s.must(err)
	return state
}

func (s submitter) idOf(text string) string {
	s.t.Helper()
	findings := s.state().Findings
	at := slices.IndexFunc(findings, func(f model.Finding) bool { return strings.Contains(f.Body, text) })
	if at < 0 {
		s.t.Fatalf("no finding says %q", text)
	}
	return findings[at].ID
}

func (s submitter) try(o submission.Options) (submission.Result, error) {
	return s.SubmitUnseen(s.t.Context(), submission.SubmitOptions{Options: o})
}

func (s submitter) submit() submission.Result {
	s.t.Helper()
	return s.submitWith(submission.Options{})
}

func (s submitter) submitWith(o submission.Options) submission.Result {
	s.t.Helper()
	result, err := s.try(o)
	s.must(err)
	return result
}

// isStopped requires that a submit meets an obstacle and writes nothing.
func (s submitter) isStopped(o submission.Options, want submission.ObstacleKind) {
	s.t.Helper()
	s.writesNothing(func() {
		_, err := s.try(o)
		if obstacle, ok := errors.AsType[*submission.Obstacle](err); !ok || obstacle.Kind != want {
			s.t.Errorf("got %v, want the obstacle %s", err, want)
		}
	})
}

func (s submitter) writesNothing(during func()) {
	s.t.Helper()
	before := len(s.gh.Writes())
	during()
	if writes := s.gh.Writes()[before:]; len(writes) > 0 {
		s.t.Errorf("wrote %v", writes)
	}
}

// failAt runs a submit whose connection is lost for good at a mutation.
func (s submitter) failAt(mutation string, applied bool, o submission.Options) {
	s.t.Helper()
	lost := false
	s.gh.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if lost {
			return fakegithub.Fault{Failure: fakegithub.Drop}
		}
		lost = slices.Contains(r.Mutations, mutation)
		if lost {
			return fakegithub.Fault{Failure: fakegithub.Drop, Applied: applied}
		}
		return fakegithub.Fault{}
	})
	if _, err := s.try(o); err == nil {
		s.t.Fatalf("the submit never called %s", mutation)
	}
	s.gh.Intercept(nil)
}

// myReviews requires n reviews by the reviewer, none of them left pending.
func (s submitter) myReviews(n int) []fakegithub.Review {
	s.t.Helper()
	mine := slices.DeleteFunc(s.pr.Reviews(), func(r fakegithub.Review) bool { return r.Author != "reviewer" })
	if len(mine) != n || slices.ContainsFunc(mine, func(r fakegithub.Review) bool { return r.State == "PENDING" }) {
		s.t.Fatalf("want %d submitted reviews and no draft, got %+v", n, mine)
	}
	return mine
}

// onShow is all that readers find in threads and reviews.
func (s submitter) onShow() string {
	var all strings.Builder
	for _, thread := range s.pr.Threads() {
		for _, c := range thread.Comments {
			if !c.Pending {
				all.WriteString(c.Body)
			}
		}
	}
	for _, r := range s.pr.Reviews() {
		if r.State != "PENDING" {
			all.WriteString(r.Body)
		}
	}
	return all.String()
}

// shows requires that each text is on show so many times.
func (s submitter) shows(times int, texts ...string) {
	s.t.Helper()
	all := s.onShow()
	for _, text := range texts {
		if got := strings.Count(all, text); got != times {
			s.t.Errorf("%q is there %d times, want %d", text, got, times)
		}
	}
}

func (s submitter) threadSaying(text string) fakegithub.Thread {
	s.t.Helper()
	threads := s.pr.Threads()
	at := slices.IndexFunc(threads, func(t fakegithub.Thread) bool { return strings.Contains(t.Comments[0].Body, text) })
	if at < 0 {
		s.t.Fatalf("no thread says %q", text)
	}
	return threads[at]
}

func (s submitter) summary() fakegithub.Comment {
	s.t.Helper()
	comments := s.pr.Comments()
	if len(comments) != 1 {
		s.t.Fatalf("want one summary, got %+v", comments)
	}
	return comments[0]
}

func (s submitter) hasPending(n int) {
	s.t.Helper()
	if got := s.state().Pending(); got != n {
		s.t.Errorf("%d pending, want %d", got, n)
	}
}

func wantNote(t *testing.T, notes []submission.Note, id, text string) {
	t.Helper()
	if !slices.ContainsFunc(notes, func(n submission.Note) bool { return n.FindingID == id && strings.Contains(n.Text, text) }) {
		t.Errorf("want a note on %q that says %q, got %v", id, text, notes)
	}
}
