package scenario

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
)

// authorOf is the author of a proposal, in a clone that is on its branch.
func authorOf(p proposal, t *testing.T) user {
	return newUser(t).With(p.github.Env("author")...).With("GRIPPY_MODEL=none").In(p.Repo.Clone("--branch", p.Branch))
}

func feedbackSaying(t *testing.T, u user, text string) report.Feedback {
	t.Helper()
	all := decode[[]report.Feedback](u.Run("feedback", "--json"))
	at := slices.IndexFunc(all, func(f report.Feedback) bool { return strings.Contains(f.Body, text) })
	if at < 0 {
		t.Fatalf("no feedback says %q: %+v", text, all)
	}
	return all[at]
}

func TestAllFeedbackIsOneListAndOneBriefOnTheBranch(t *testing.T) {
	p := newProposal(t)
	p.StartThread("ann", onPay(20), "Bound this.")
	p.Resolve("ann", p.StartThread("ann", onPay(21), "Settled thread."))
	p.Review("bob", "CHANGES_REQUESTED", "Settled review.")
	p.Review("bob", "APPROVED", "")
	p.Review("ann", "CHANGES_REQUESTED", "It needs a test.")
	p.Comment("cy", "What of refunds?")
	p.Comment("author", "Settled, being my own.")
	p.SetCheck(fakegithub.Check{Name: "lint", State: "FAILURE", Log: "unused variable"})
	u := authorOf(p, t)
	writeFile(t, filepath.Join(u.Dir, "pay.txt"), "a new first line\n"+payText(map[int]string{20: "retry forever"}))

	u.Run().Says("pull request acme/shop#1").Prints("pay.txt:21", "Bound this.")
	for _, args := range [][]string{{"feedback", "--json"}, {"brief", "--threads", "--checks"}, {"brief", "1", "--threads", "--checks"}} {
		got := u.Run(args...).Prints("Bound this.", "It needs a test.", "What of refunds?", "unused variable")
		if strings.Contains(got.Stdout, "Settled") {
			t.Errorf("%v shows what is settled:\n%s", args, got.Stdout)
		}
	}
	p.github.Offline()
	u.Run("brief", "--threads").Says("as it was last read").Prints("It needs a test.", "pay.txt:21")
}

func TestTheAuthorAnswersAndAsksAgainInOneSubmit(t *testing.T) {
	p := newProposal(t)
	p.Reply("author", p.StartThread("ann", onPay(20), "Bound this."), "Will do.")
	p.Review("ann", "CHANGES_REQUESTED", "")
	p.Review("bob", "APPROVED", "")
	u := authorOf(p, t)
	if reply := feedbackSaying(t, u, "Bound this.").Reply; reply != nil {
		t.Fatalf("before any push, %+v is proposed", reply)
	}
	p.Push("Begin with the manual", fakegithub.Files{"README": "the shop\n"})
	fix := p.Push("Bound it", fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry three times"})})
	p.Push("End with the manual", fakegithub.Files{"README": "our shop\n"})
	if reply := feedbackSaying(t, u, "Bound this.").Reply; reply == nil || reply.Body != "Changed in "+fix[:7]+"." {
		t.Fatalf("the reply is %+v, and the fix %s", reply, fix)
	}

	m := fakemodel.Start(t)
	m.Answer(func(request fakemodel.Request) fakemodel.Reply {
		if request.Wants("findings") {
			return fakemodel.JSON(map[string]any{"findings": []any{}})
		}
		return fakemodel.JSON(map[string]any{"explanation": "It stops.", "problem": "fixed", "fix": "retry three times", "reply": "none"})
	})
	u.With(m.Env()...).With("GRIPPY_MODEL=coder:7b").Run("feedback").Says("is checking")
	u.Run("submit", "--dry-run").Says("proposed replies stay behind", "would send nothing")

	u.Run("feedback", "--accept-replies")
	u.Try("request-review", "--reviewer", "cy").Exits(1).Says("ann, bob")
	u.Run("request-review").Says("asks ann to review again")
	u.Run("submit", "--yes").Says("1 reply", "1 request for another review")
	writes := len(p.github.Writes())
	p.Review("ann", "COMMENTED", "Looking.")
	u.Run("submit", "--yes").Says("Nothing to send")
	comments := p.Threads()[0].Comments
	if len(comments) != 3 || len(p.github.Writes()) != writes || feedbackSaying(t, authorOf(p, t), "Bound this.").Reply != nil {
		t.Fatalf("the thread has %+v", comments)
	}
	wantText(t, comments[2].Body, "Fixed in "+fix[:7]+".\n\n<!--")
}

func TestNoReplyIsProposedForWhatStillHoldsOrIsAnswered(t *testing.T) {
	p := newProposal(t)
	p.StartThread("ann", onPay(20), "Bound this.")
	p.StartThread("ann", onPay(23), "Left alone.")
	answered := p.StartThread("ann", onPay(21), "Name this.")
	p.Push("Reword", fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry forever and ever", 21: "step 21 of paying twice"})})
	p.Reply("author", answered, "Done, in the browser.")
	u := authorOf(p, t)
	if feedbackSaying(t, u, "Bound this.").Reply == nil || feedbackSaying(t, u, "Name this.").Reply != nil {
		t.Fatal("want a reply proposed on the first thread alone")
	}
	if reply := feedbackSaying(t, u, "Left alone.").Reply; reply != nil {
		t.Errorf("%+v is proposed for lines that are only near a change", reply)
	}
	u.Run("review", "1", "--submit")
	if comments := p.Threads()[0].Comments; len(comments) != 1 {
		t.Errorf("an unattended run spoke for the author: %+v", comments)
	}

	m := fakemodel.Start(t)
	m.Answer(func(request fakemodel.Request) fakemodel.Reply {
		if request.Wants("findings") {
			return fakemodel.JSON(map[string]any{"findings": []any{}})
		}
		return fakemodel.JSON(map[string]any{"explanation": "It never stops.", "problem": "still_there", "fix": "", "reply": "none"})
	})
	u.With(m.Env()...).With("GRIPPY_MODEL=coder:7b").Run("review")
	if reply := feedbackSaying(t, u, "Bound this.").Reply; reply != nil {
		t.Errorf("%+v is proposed, although the point still holds", reply)
	}
}

func TestARequestThatWasAnsweredDuringACrashIsNotSentAgain(t *testing.T) {
	p := newProposal(t)
	p.Review("ann", "CHANGES_REQUESTED", "No.")
	u := authorOf(p, t)
	u.Run("request-review")
	submit := u.Command("submit", "--yes")
	started := make(chan struct{})
	p.github.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		if !r.Writes() {
			return fakegithub.Fault{}
		}
		<-started
		return fakegithub.Fault{Failure: fakegithub.Drop, Applied: true, Then: func() { _ = submit.Process.Kill() }}
	})
	if err := submit.Start(); err != nil {
		t.Fatal(err)
	}
	close(started)
	_ = submit.Wait() // it was killed
	p.github.Intercept(nil)
	p.Review("ann", "APPROVED", "")
	u.Run("submit", "--yes")
	u.Run("submit", "--yes").Says("Nothing to send")
	if writes := p.github.Writes(); len(writes) != 1 {
		t.Errorf("the writes are %+v", writes)
	}
}

func TestTheWorkbenchOnABranchLeadsFromFeedbackToSubmit(t *testing.T) {
	p := newProposal(t)
	p.StartThread("ann", onPay(20), "Bound this.")
	fix := p.Push("Bound it", fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry forever, or nearly"})})
	screen := authorOf(p, t).Open()
	screen.Sees("Pull request #1: 1 piece of feedback, 1 with a reply proposed", "Bound this.")
	screen.Press("#").Sees("Feedback on acme/shop#1", "Changed in "+fix[:7])
	screen.Press("a", "@").Sees("Everyone who has not approved")
	screen.Press("enter").Sees("the next submit asks ann")
	screen.Press("o").Sees("Retry failed payments", "Your pull request has")
	screen.Press("S").Sees("1 reply", "Ask for a review again")
	screen.Press("ctrl+s").Sees("Sent")
	if len(p.Threads()[0].Comments) != 2 || !slices.Equal(p.Requested(), []string{"ann"}) {
		t.Errorf("the threads are %+v, and %v asked", p.Threads(), p.Requested())
	}
}

func TestAcceptedSuggestionsAreAPatchThatGitApplies(t *testing.T) {
	p := newProposal(t)
	p.StartThread("ann", onPay(20), "Taken:\r\n```suggestion\r\nretry twice\r\n```")
	p.StartThread("ann", onPay(19), "Not taken:\n```suggestion\nnever\n```")
	p.StartThread("ann", onPay(22), "Stale:\n```suggestion\nnever\n```")
	u := authorOf(p, t)
	stale := feedbackSaying(t, u, "Stale").ID
	u.Run("accept", feedbackSaying(t, u, "Taken").ID, stale)
	edited := map[int]string{20: "retry forever", 22: "step 22 of paying, mended"}
	writeFile(t, filepath.Join(u.Dir, "pay.txt"), "first\n"+payText(edited))
	u.Run("sync")
	u.Run("add", "--path", "pay.txt", "--line", "1", "--suggest", "")

	patch := u.Run("export", "--format", "patch").Says("Left out " + stale).Stdout
	u.Finish(u.Piping(patch).Program("git", "apply")).Exits(0)
	edited[20] = "retry twice"
	if got, _ := os.ReadFile(filepath.Join(u.Dir, "pay.txt")); string(got) != payText(edited) {
		t.Errorf("after the patch\n%s\nthe file is\n%s", patch, got)
	}
}

func TestOnlyAMaintainerWaivesWhatCIPostedAndOthersReadItsWord(t *testing.T) {
	p := newProposal(t)
	p.Push("Sign in", fakegithub.Files{"auth.go": "var token = \"ghp_" + strings.Repeat("a1B2", 9) + "\"\n"})
	runCI := func(env ...string) outcome {
		runner := newUser(t).With(p.github.Env(fakegithub.ActionsBot)...).With("GRIPPY_MODEL=none").With(env...)
		return runner.Try("review", p.String(), "--submit", "--fail-on", "high")
	}
	const allowed = "GRIPPY_SUBMIT_ALLOW_WAIVERS=true"
	runCI().Exits(3)
	thread := p.Threads()[0]
	p.StartThread("stranger", onPay(20), thread.Comments[0].Body)
	read := func() (ci, forged report.Finding) {
		threads := slices.DeleteFunc(decode[report.Sync](p.reviewer.Run("sync", p.String(), "--json")).Findings,
			func(f report.Finding) bool { return f.Source != "thread" })
		return threads[0], threads[1]
	}
	if ci, forged := read(); ci.Severity == nil || *ci.Severity != "critical" || ci.Decision != "proposed" || forged.Severity != nil {
		t.Errorf("CI's finding reads as %+v, and its copy as %+v", ci, forged)
	}
	if ci, forged := read(); forged.Title != ci.Title {
		t.Errorf("a person's copy is listed as %q, want its words %q", forged.Title, ci.Title)
	}

	p.Repo.GrantWrite("author")
	p.Repo.GrantWrite("ann")
	p.Reply("author", thread.ID, "/grippy waive mine")
	p.Reply("stranger", thread.ID, "/grippy waive why not")
	p.Reply("ann", thread.ID, "/grippy waive")
	p.Edit("author", p.Reply("ann", thread.ID, "Mend this."), "/grippy waive forged")
	runCI(allowed).Exits(3).Says("pull request's author", "no write access", "no reason", "someone else edited it")

	p.Reply("ann", thread.ID, "/grippy waive a revoked test key")
	runCI().Exits(3).Says("allow_waivers is off")
	p.Resolve("ann", thread.ID)
	runCI(allowed).Exits(0)
	wantText(t, p.Comments()[0].Body, "waived by ann: a revoked test key", "PASS")
	if ci, _ := read(); !p.Threads()[0].Resolved || ci.WaivedBy == nil {
		t.Errorf("the thread is %+v, and reads as %+v", p.Threads()[0], ci)
	}

	p.Push("Use the environment", fakegithub.Files{"auth.go": "var token = os.Getenv(\"TOKEN\")\n"})
	runCI().Exits(0)
	if ci, _ := read(); ci.Status != "addressed" {
		t.Errorf("once fixed, it reads as %+v", ci)
	}
}

func TestAFindingWithNoThreadIsWaivedByName(t *testing.T) {
	t.Parallel()
	github := fakegithub.New(t)
	const offTheDiff = "wait until it succeeds"
	repo := github.Repository("acme/shop", fakegithub.Files{"pay.txt": payText(map[int]string{1: offTheDiff})})
	pr := repo.Open("Retry", fakegithub.Files{"pay.txt": payText(map[int]string{1: offTheDiff, 20: "retry forever"})})
	m := fakemodel.Start(t)
	m.Answer(func(r fakemodel.Request) fakemodel.Reply {
		if !r.Wants("findings") {
			return fakemodel.Nothing(r)
		}
		found := map[string]any{"line": 1, "quote": offTheDiff, "title": "Never ends", "body": "Nothing stops it.", "severity": "high"}
		return fakemodel.JSON(map[string]any{"findings": []any{found}})
	})
	runCI := func() outcome {
		runner := newUser(t).With(github.Env(fakegithub.ActionsBot)...).With(m.Env()...).With("GRIPPY_SUBMIT_ALLOW_WAIVERS=true")
		return runner.Try("review", pr.String(), "--submit", "--fail-on", "high")
	}
	_, hint, _ := strings.Cut(runCI().Exits(3).Says("To waive").Stderr, "on the pull request: ")
	waive, _, _ := strings.Cut(hint, "REASON")
	repo.GrantWrite("ann")
	pr.Comment("ann", "/grippy waive everything please")
	pr.Comment("ann", waive)
	pr.Comment("stranger", waive+"why not")
	runCI().Exits(3).Says("no reason", "no write access")
	pr.Comment("ann", waive+"a watchdog ends it")
	runCI().Exits(0)
	wantText(t, pr.Comments()[0].Body, "waived by ann: a watchdog ends it")
	if threads := pr.Threads(); len(threads) != 0 {
		t.Errorf("it has a thread: %+v", threads)
	}
}

func TestAnUnattendedOverviewGoesIntoTheSummary(t *testing.T) {
	p := newProposal(t)
	m := fakemodel.Start(t)
	m.Answer(func(request fakemodel.Request) fakemodel.Reply {
		if request.Wants("findings") {
			return fakemodel.JSON(map[string]any{"findings": []any{}})
		}
		return fakemodel.JSON(map[string]any{"overview": "It retries, @octo.", "rating": "needs work"})
	})
	p.reviewer.With(m.Env()...).Run("review", p.String(), "--submit", "--overview")
	wantText(t, p.Comments()[0].Body, "It retries, `@octo`.", "**Rating:** needs work")
}
