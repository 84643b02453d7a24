package scenario

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
)

// fussyModel finds three things in retryCode, once release is closed or if it is nil.
func fussyModel(t *testing.T, release <-chan struct{}) *fakemodel.Server {
	found := func(line int, quote, title, severity string) map[string]any {
		return map[string]any{
			"line": line, "quote": quote, "title": title, "body": "About `" + quote + "`.",
			"category": "correctness", "severity": severity, "suggestion": "",
		}
	}
	m := fakemodel.Start(t)
	m.Answer(func(r fakemodel.Request) fakemodel.Reply {
		if !r.Wants("findings") {
			return fakemodel.Nothing(r)
		}
		reply := fakemodel.JSON(map[string]any{"findings": []any{
			found(2, "resp, err := send()", "send has no timeout", "medium"),
			found(3, "defer resp.Close()", "resp is nil when sending fails", "high"),
			found(4, "check(err)", "the error is swallowed", "medium"),
		}})
		reply.Until = release
		return reply
	})
	return m
}

func TestTheWholeJobFromReadingToOneReview(t *testing.T) {
	t.Parallel()
	r := newReviewer(t)
	r.user = r.With(fussyModel(t, nil).Env()...).With("GRIPPY_EFFORT=quick")

	term := r.Open(r.pr.String()).Sees("send has no timeout", "the error is swallowed", "read 1 of 1 file")
	term.Press("}", "a", "}", "e").Type(" It panics.").Press("ctrl+s", "}", "x").Sees("pending 2", "✗ rejected")
	term.Press("C").Type("Needs a test.").Press("ctrl+s").Sees("pending 3").Quit()
	r.wroteNothing()

	term = r.Open(r.pr.String()).Sees("pending 3", "It panics.", "Needs a test.", "✗ rejected")
	term.Press("p").Sees("3 items will be sent").Loses("swallowed")
	term.Press("S").Sees("Sends one review with 3 comments").Press("ctrl+s").Sees("Sent one review", "pending 0")

	var posted string
	for _, thread := range r.pr.Threads() {
		posted += thread.Comments[0].Body
	}
	wantText(t, posted, "send has no timeout", "It panics.", "Needs a test.")
	if reviews := r.pr.Reviews(); len(reviews) != 1 || strings.Contains(posted, "swallowed") {
		t.Errorf("want one review without the rejected finding, got %+v with %s", reviews, posted)
	}
}

func TestFindingsThatArriveMoveNothingAndTakeNoKeys(t *testing.T) {
	t.Parallel()
	r, release := newReviewer(t), make(chan struct{})
	term := r.With(fussyModel(t, release).Env()...).With("GRIPPY_EFFORT=quick").Open(r.pr.String()).Sees("reviewing 0/1", "ctrl+x stop")
	term.Press("j", "j", "c").Type("Typed while").Sees("Comment on retry.go:2", "Typed while")
	_, before := term.Locate("resp, err := send()")

	close(release)
	term.Sees("send has no timeout").Type(" it read.").Sees("Typed while it read.")
	if _, after := term.Locate("resp, err := send()"); after != before {
		t.Errorf("the line being read went from row %d to row %d", before, after)
	}
}

func TestAModelThatHangsCanBeStoppedAndStartedAgain(t *testing.T) {
	t.Parallel()
	r, m := newReviewer(t), fussyModel(t, nil)
	release, asked := make(chan struct{}), make(chan struct{})
	m.Answer(func(request fakemodel.Request) fakemodel.Reply {
		reply := fakemodel.Nothing(request)
		reply.Until = release
		select {
		case asked <- struct{}{}:
		case <-release:
		}
		return reply
	})
	term := r.With(m.Env()...).Open(r.pr.String()).Sees("reviewing 0/1")
	<-asked
	term.Press("ctrl+x").Sees("Stopped.", "INCOMPLETE", "no model has read this code")
	close(release)
	term.Press("A").Sees("read 1 of 1 file", "100 PASS").Quit()
}

func TestAHostedModelWaitsForItsKeyAndSaysWhereCodeGoes(t *testing.T) {
	t.Parallel()
	r, m := newReviewer(t), fussyModel(t, nil)
	m.Install(fakemodel.Model{Name: "giant:cloud", Size: "30B", RemoteHost: "https://models.example"})
	term := r.With(m.Env()...).With("GRIPPY_MODEL=giant:cloud", "GRIPPY_EFFORT=quick").Open(r.pr.String())
	term.Sees("sends the code to models.example", "A review", "no model has read this code")
	if sent := m.Requests(); len(sent) > 0 {
		t.Fatalf("%d requests went out unasked", len(sent))
	}
	term.Press("A").Sees("send has no timeout")
}

// atDesk opens the workbench on shopBranch, with the model turned off.
func atDesk(t *testing.T, env ...string) (user, *terminal.Terminal) {
	u := newUser(t).In(shopBranch(t).Path("")).With("GRIPPY_MODEL=none").With(env...)
	return u, u.Open().Sees("checks only")
}

func goTo(term *terminal.Terminal, text string) *terminal.Terminal {
	return cursorOn(term.Press("/").Type(text).Press("enter", "esc"), text)
}

func TestTextBeingTypedSurvivesACrash(t *testing.T) {
	t.Parallel()
	u, term := atDesk(t)
	goTo(term, "defer").Press("c").Type("This closes a nil bo")
	// A second window shows the draft, so it is on disk.
	second := u.Open().Sees("unfinished comment", "This closes a nil bo")
	term.Kill()
	second.Kill()

	u.Open().Sees("This closes a nil bo", "checks only").Press("}", "e").Type("dy.").Press("ctrl+s").Sees("pending 1").Quit()
	if f := u.List().One(t, "This closes a nil body."); f.Line != 5 {
		t.Errorf("it is on line %d, want 5", f.Line)
	}
}

func TestACommandAndTheWorkbenchKeepEachOthersWork(t *testing.T) {
	t.Parallel()
	u, term := atDesk(t)
	u.Add("pay/retry.go", 6, "Added from the shell.")
	term.Sees("Added from the shell.", "pending 1")
	u.Add("pay/retry.go", 7, "Added just before leaving.")
	term.Press("}", "x").Quit()

	list := u.List()
	if first, last := list.One(t, "from the shell"), list.One(t, "just before"); first.Decision != "rejected" || last.Decision != "accepted" {
		t.Errorf("got %+v", list)
	}
}

func TestAnEditToTheWorkingTreeIsOfferedAndThePlaceIsKept(t *testing.T) {
	t.Parallel()
	u, term := atDesk(t)
	goTo(term, "defer").Press("c").Type("Check err first.").Press("ctrl+s").Sees("pending 1")
	goTo(term, "retrying")
	writeFile(t, u.Dir+"/pay/retry.go", "// One.\n// Two.\n"+retryOnFeature)

	term.Sees("The files have changed.", "L reload").Loses("// Two.")
	cursorOn(term.Press("L").Sees("+6 −1", "pending 1"), "retrying").Press("g").Sees("// Two.", "Check err first.").Quit()
	if f := u.List().One(t, "Check err first."); f.Line != 7 {
		t.Errorf("it is on line %d, want 7", f.Line)
	}
}

func TestAStoredPullRequestOpensAtOnceAndThenHearsOfAForcePush(t *testing.T) {
	t.Parallel()
	r := newReviewer(t)
	r.user = r.With("GRIPPY_MODEL=none")
	goTo(r.Open(r.pr.String()).Sees("viewed   pending"), "defer").Press("c").Type("An unsent draft").Press("esc").Sees("Kept, unfinished.").Quit()
	r.pr.ForcePush("Insert", fakegithub.Files{"retry.go": strings.Repeat("// more\n", 5) + retryCode})
	slow := make(chan struct{})
	r.gh.Intercept(func(fakegithub.Request) fakegithub.Fault { return fakegithub.Fault{Then: func() { <-slow }} })

	term := r.Open(r.pr.String())
	func() {
		defer close(slow)
		term.Sees("An unsent draft", "As fetched less than a minute ago")
	}()
	term.Sees("History was rewritten", "An unsent draft")
	term.Press("}", "e").Sees("Comment on retry.go:8")
}

func TestWithNoNetworkAPullRequestShowsItsAgeAndTakesComments(t *testing.T) {
	t.Parallel()
	r, _ := newReviewer(t).withComment()
	r.gh.Offline()
	term := r.Open(r.pr.String()).Sees("resp may be nil", "As fetched less than a minute ago:", "L try again")
	term.Press("}", "c").Type("Written on a train.").Press("ctrl+s").Sees("pending 2").Quit()
}

func TestAnswersOnAStoredPullRequestAppearByThemselves(t *testing.T) {
	t.Parallel()
	r := newReviewer(t)
	open := r.pr.StartThread("author", fakegithub.Place{Path: "retry.go", Line: 2}, "Is this safe?")
	done := r.pr.StartThread("author", fakegithub.Place{Path: "retry.go", Line: 4}, "A settled point.\n\nIn detail.")
	r.pr.Resolve("author", done)
	r.Run("sync", r.pr.String())
	r.pr.Reply("maintainer", open, "Only when online.")

	term := r.Open(r.pr.String()).Sees("Is this safe?", "↳ maintainer", "Only when online.", "A settled point.", "✓ resolved").Loses("In detail.")
	term.Click(terminal.Left, "A settled point.").Press("enter").Sees("In detail.")
	term.Press("R").Sees("pending 1").Press("p").Sees("reopen the thread").Press("x").Sees("Nothing is pending.", "pending 0")
}
