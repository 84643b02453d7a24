package gitlab

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegitlab"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestAMergeRequestIsReadOnceItIsPreparedAndToItsLastPage(t *testing.T) {
	f := newFixture(t)
	first := f.Head()
	f.Push("Second\n\nWith a body.", fakegitlab.Files{"b.txt": "b\n"})
	for i := range 130 {
		f.Comment("other", fmt.Sprint("Note ", i))
	}
	f.Comment("project_1_bot_a", "Coverage fell")
	f.server.Configure(func(r *fakegitlab.Rules) { r.Preparing = 1 })
	pr := f.read()
	same(t, []any{pr.Head, pr.URL, pr.State, pr.Mine}, []any{f.Head(), f.ref().URL(), "OPEN", false})
	same(t, []int{pr.ChangedFiles, pr.Additions, pr.Deletions, len(pr.Comments)}, []int{2, 3, 2, 131})
	same(t, []string{pr.Commits[0].ID, pr.Commits[1].Body}, []string{first, "With a body."})
	same(t, []bool{pr.Comments[0].Bot, pr.Comments[130].Bot}, []bool{false, true})
	same(t, *pr.HeadRepository, f.ref().Repository)

	_, err := f.client.PullRequest(t.Context(), model.PullRequestRef{Repository: f.ref().Repository, Number: 9})
	wantError(t, err, host.ErrNotFound, "check the number")
}

func TestThreadsFollowAPushOrKeepTheirOldCode(t *testing.T) {
	f := newFixture(t)
	first := f.Head()
	f.StartThread("other", fakegitlab.Place{Path: file, StartLine: 1, Line: 2}, "Moves")
	f.StartThread("other", fakegitlab.Place{Path: file, Line: 3}, "Stays")
	f.ForcePush("Again", fakegitlab.Files{file: "zero\none\n2\nthree\nfive\nsix\n"})
	pr := f.read()
	moved := pr.Threads[0]
	same(t, []any{moved.Outdated, moved.StartLine, moved.Line, moved.OriginalCommit}, []any{false, 2, 3, f.Head()})
	left := pr.Threads[1]
	same(t, []any{left.Outdated, left.Line, left.OriginalLine, left.OriginalCommit}, []any{true, 0, 3, first})
	same(t, left.DiffHunk, "@@ -1 +1 @@\n one\n 2\n+2.5")
	same(t, len(left.Comments), 1) // without GitLab's "changed this line"
	same(t, []string{pr.Reviews[0].ID, pr.Reviews[0].Commit}, []string{left.Comments[0].ReviewID, first})
}

func TestAnEditIsToldFromAResolveAndNeverMissed(t *testing.T) {
	f := newFixture(t)
	f.Resolve("author", f.StartThread("other", fakegitlab.Place{Path: file, Line: 2}, "Resolved"))
	f.Comment("other", "Edited")
	f.Edit("maintainer", f.Discussions()[1].Notes[0].ID, "By another")
	pr := f.read()
	same(t, []any{pr.Threads[0].Comments[0].EditedAt.IsZero(), pr.Comments[0].Editor}, []any{true, "maintainer"})

	f.Comment("project_1_bot_a", "Coverage fell")
	f.server.Configure(func(r *fakegitlab.Rules) { r.NoGraphQL = true })
	for _, failure := range []fakegitlab.Failure{"", fakegitlab.BadGateway} {
		f.server.Intercept(func(r fakegitlab.Request) fakegitlab.Fault {
			return map[string]fakegitlab.Fault{"query Details": {Failure: failure}}[r.Name]
		})
		pr = f.read()
		same(t, []any{pr.Comments[0].EditedAt.IsZero(), pr.Comments[1].Bot, pr.ChangedFiles}, []any{false, true, 1})
	}
}

func TestANoteThatIsPublishedDuringAReadingIsInIt(t *testing.T) {
	f := newFixture(t)
	f.StartDraft("reviewer", fakegitlab.Place{Path: file, Line: 2}, "Late")
	var once sync.Once
	f.server.Intercept(func(r fakegitlab.Request) fakegitlab.Fault {
		if r.Name != "GET discussions" && r.Name != "GET draft_notes" {
			return fakegitlab.Fault{}
		}
		return fakegitlab.Fault{Then: func() { once.Do(func() { _ = f.try(host.Write{Op: host.SubmitReview}) }) }}
	})
	threads := f.read().Threads
	if !slices.ContainsFunc(threads, func(t model.Thread) bool { return !t.Comments[0].Pending }) {
		t.Errorf("threads = %+v", threads)
	}
}

func TestChangesAreReadWithoutACloneOrARef(t *testing.T) {
	f := newFixture(t)
	f.Push("More", fakegitlab.Files{"big.txt": strings.Repeat("line\n", 100), "image.png": "\x00\x01"})
	f.Close()
	f.server.Configure(func(r *fakegitlab.Rules) { r.CollapseOver = 200 })
	pr := f.read()
	changes := must(f.client.Changes(t.Context(), pr))(t)
	same(t, changes.Files[:2], []host.File{{Path: "big.txt", Status: model.Added}, {Path: "image.png", Status: model.Added}})
	same(t, []any{changes.Whole, strings.HasSuffix(changes.Files[2].Patch, " six")}, []any{true, true})
	same(t, must(f.client.Compare(t.Context(), pr.Ref.Repository, pr.Base, pr.Head))(t), changes)

	blobs := must(f.client.Blobs(t.Context(), pr.Ref.Repository, []host.BlobRequest{{Commit: pr.Head, Path: file}, {Commit: pr.Base, Path: "big.txt"}}))(t)
	same(t, []string{blobs[0].Text, blobs[1].Oid}, []string{after, ""})
	entries, _, err := f.client.Tree(t.Context(), pr.Ref.Repository, pr.Head)
	same(t, must(entries, err)(t)[3].Path, file)
}

func TestChangesAreOfTheHeadThatWasRead(t *testing.T) {
	f := newFixture(t)
	pr := f.read()
	f.Push("More", fakegitlab.Files{"b.txt": "b\n"})
	_, err := f.client.Changes(t.Context(), pr)
	wantError(t, err, host.ErrHeadMoved, "")
}

func TestABranchInAStrangersForkIsFoundOnlyByItsOwner(t *testing.T) {
	f := newFixture(t)
	fork := f.server.Project("stranger/shop", fakegitlab.Files{"a": "a"})
	f.Project.Propose(fakegitlab.Proposal{Author: "stranger", Title: "Same name", Branch: f.Branch, Fork: fork, Files: fakegitlab.Files{"c": "c"}})
	for owner, number := range map[string]int{"": 1, "Stranger": 2} {
		same(t, must(f.client.PullRequestFrom(t.Context(), f.ref().Repository, owner, f.Branch))(t).Number, number)
	}
	_, err := f.client.PullRequestFrom(t.Context(), f.ref().Repository, "", "other")
	wantError(t, err, host.ErrNotFound, "other")
}

func TestOnlyADeveloperOfExactlyThatNameCanWrite(t *testing.T) {
	f := newFixture(t).as("review", fakegitlab.Reporter)
	for login, want := range map[string]bool{"reviewer": true, "review": false, "nobody": false} {
		same(t, must(f.client.CanWrite(t.Context(), f.ref().Repository, login))(t), want)
	}
}

func TestChecksAreTheJobsOfTheHeadsPipeline(t *testing.T) {
	f := newFixture(t)
	const log = "section_start:1:step_script\r\x1b[0K\x1b[32m$ go test\x1b[0m\n2026-01-02T03:04:05.000006Z 01E 10%\rFAIL cart\r\n" +
		"section_end:2:step_script\r\x1b[0Ksection_start:2:cleanup\r\x1b[0KCleaning up\n"
	f.SetJob(fakegitlab.Job{Name: "test", Status: "failed", Log: log})
	f.SetJob(fakegitlab.Job{Name: "lint", Status: "failed", AllowFailure: true})
	f.SetJob(fakegitlab.Job{Name: "child", Status: "some_new_word", Bridge: true})
	checks := must(f.client.Checks(t.Context(), f.read()))(t)
	same(t, host.Convert(checks, func(c model.Check) string { return c.Name + " " + string(c.State) }), []string{"test failed", "lint skipped", "child pending"})
	same(t, checks[0].Log, "$ go test\nFAIL cart")

	same(t, f.client.Rerun(t.Context(), f.ref().Repository, checks[0]), nil)
	same(t, must(f.client.Checks(t.Context(), f.read()))(t)[0].State, model.CheckPending)
	f.Push("More", fakegitlab.Files{"b.txt": "b\n"})
	same(t, len(must(f.client.Checks(t.Context(), f.read()))(t)), 0)
}

func TestStandingAndMerging(t *testing.T) {
	f := newFixture(t)
	f.Project.Configure(func(s *fakegitlab.Settings) {
		*s = fakegitlab.Settings{MergeMethod: "ff", MustPass: true, Approvals: 1}
	})
	f.Project.Propose(fakegitlab.Proposal{Author: "author", Title: "Above", Base: f.Branch, Files: fakegitlab.Files{"c": "c"}})
	f.SetJob(fakegitlab.Job{Name: "test", Status: "running"})
	pr := f.read()
	s := must(f.client.Standing(t.Context(), pr))(t)
	same(t, []any{s.Blocked, s.Decision, s.RequiredChecks, len(s.Stack.Entries)}, []any{true, "REVIEW_REQUIRED", []string{"test"}, 2})
	same(t, s.Methods, []model.MergeMethod{model.MergeRebase, model.MergeSquash})

	_, err := f.client.Merge(t.Context(), pr, host.MergeOptions{})
	wantError(t, err, host.ErrRefused, "as it stands")
	_, err = f.as("guest", fakegitlab.Reporter).client.Merge(t.Context(), pr, host.MergeOptions{})
	wantError(t, err, host.ErrForbidden, "merge into main")
	same(t, must(f.client.Merge(t.Context(), pr, host.MergeOptions{Method: model.MergeSquash, Auto: true}))(t), host.MergeScheduled)
	same(t, must(f.client.Standing(t.Context(), pr))(t).AutoMerge, model.MergeSquash)

	f.Approve("other")
	f.Push("More", fakegitlab.Files{"b.txt": "b\n"})
	f.SetJob(fakegitlab.Job{Name: "test", Status: "success"})
	_, err = f.client.Merge(t.Context(), pr, host.MergeOptions{})
	wantError(t, err, host.ErrRefused, "SHA does not match")
	same(t, must(f.client.Merge(t.Context(), f.read(), host.MergeOptions{}))(t), host.Merged)
}

func (f fixture) listing() model.Listing {
	f.t.Helper()
	listings, _, err := f.client.Involved(f.t.Context())
	if err != nil || len(listings) != 1 {
		f.t.Fatalf("listings = %v, %v", listings, err)
	}
	return listings[0]
}

func TestAReviewersListingFollowsTheTurns(t *testing.T) {
	f := newFixture(t)
	f.RequestReview("reviewer")
	reviewed := f.Head()
	l := f.listing()
	same(t, []any{l.Ref, l.Requested, l.Additions, l.Review.ID}, []any{f.ref(), true, 2, ""})

	// With no drafts, GitLab still calls it unreviewed.
	f.send(host.Write{Op: host.AddComment, Body: post.Writer{}.Review("id", "Fine", model.Round{Number: 1}).Text})
	f.Push("More", fakegitlab.Files{"b.txt": "b\n"})
	f.Comment("author", "Done")
	l = f.listing()
	same(t, []any{l.Requested, l.Review.Commit, l.AnsweredAt.After(l.Review.SubmittedAt)}, []any{false, reviewed, true})
	same(t, len(f.read().Requested), 0)

	f.RequestReview("reviewer")
	same(t, f.listing().Requested, true)
}

func TestAnAuthorsListingHasTheFeedback(t *testing.T) {
	f := newFixture(t).as("author", fakegitlab.Developer)
	f.Comment("project_1_bot_a", "Coverage fell")
	same(t, f.listing().CommentedAt.IsZero(), true)
	thread := f.StartThread("other", fakegitlab.Place{Path: file, Line: 2}, "Why?")
	f.Reply("other", thread, "Well?")
	f.Approve("friend")
	f.RequestChanges("other")
	f.SetJob(fakegitlab.Job{Name: "test", Status: "failed"})
	l := f.listing()
	same(t, []any{l.Objections[0], l.Approved, l.Checks, l.FailedChecks}, []any{"other", false, model.CheckFailed, []string{"test"}})
	same(t, []bool{l.CommentedAt.IsZero(), l.RepliedAt.After(l.CommentedAt), l.ApprovedAt.After(l.RepliedAt)}, []bool{false, true, true})

	f.RequestChanges("other")
	same(t, slices.Equal(f.listing().Objections, l.Objections), false)
}

func TestInvolvedIsReadToItsLastPage(t *testing.T) {
	f := newFixture(t).as("author", fakegitlab.Developer)
	for range 26 {
		f.Project.Propose(fakegitlab.Proposal{Author: "author", Branch: f.Branch})
	}
	listings, _, err := f.client.Involved(t.Context())
	same(t, len(must(listings, err)(t)), 27)
}

func FuzzWhatGitLabSendsAsText(f *testing.F) {
	f.Add("section_start:1:a\r\x1b[0Kb\n/merge\r\n", "0f_3_4")
	f.Fuzz(func(t *testing.T, text, code string) {
		if end, err := logEnd(strings.NewReader(text)); err != nil || strings.Count(end, "\n") >= logEndLines {
			t.Errorf("log = %q, %v", end, err)
		}
		if safe := "\n" + inert(text); strings.Contains(safe, "\n/") || strings.Contains(safe, "\r") {
			t.Errorf("inert = %q", safe)
		}
		lines := lineRange{rangeEnd{LineCode: code}, rangeEnd{LineCode: text}}
		if thread := threadAt(position{PositionType: "text", NewLine: 9, LineRange: lines}, ""); thread.StartLine < 0 || thread.StartLine >= 9 {
			t.Errorf("thread = %+v", thread)
		}
	})
}
