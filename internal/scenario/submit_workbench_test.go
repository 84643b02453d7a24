package scenario

import (
	"strings"
	"sync"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
)

func (r reviewer) openPreview() *terminal.Terminal {
	r.t.Helper()
	return r.Open(r.pr.String()).Sees("S submit").Press("S").Sees("Submit to acme/shop#1")
}

func TestSubmittingFromTheWorkbench(t *testing.T) {
	r, _ := newReviewer(t).withComment()
	term := r.openPreview().Sees("Sends one review with 1 comment", "summary off", "resp may be nil")
	term.Press("s").Sees("plus the summary", "round 1 · 85")
	term.Press("b").Type("Half a thou").Press("esc").Sees("unfinished comments")
	term.Press("b").Type("ght.").Press("ctrl+s").Loses("unfinished comments")
	term.Press("r", "s").Sees("● request changes", "summary off", "Half a thought.").Loses("the summary")
	r.wroteNothing()

	term.Press("ctrl+s").Sees("Sent a request for changes with 1 comment.").Quit()
	review, _ := r.sentOneReview("CHANGES_REQUESTED")
	wantText(t, review.Body, "Half a thought.")
	if len(r.pr.Comments()) > 0 {
		t.Errorf("the summary was off, and yet: %+v", r.pr.Comments())
	}
}

func TestTheWorkbenchAsksAboutAMovedHeadAndABrowserDraft(t *testing.T) {
	r, _ := newReviewer(t).withComment()
	term := r.openPreview().Sees("Sends one review").Loses("reading GitHub").Press("a").Sees("● approve")
	r.pr.Push("Insert", fakegithub.Files{"retry.go": "a()\n" + retryCode})
	r.pr.DraftInBrowser("reviewer", fakegithub.Place{Path: "retry.go", Line: 1}, "From the browser.")

	term.Press("ctrl+s").Sees("Nothing can be sent yet: the head")
	term.Press("m").Sees("now at retry.go:4", "● comment", "submit both as one")
	term.Press("D").Sees("Delete your pending review", "From the browser.")
	r.wroteNothing()
	term.Press("ctrl+s").Loses("Submit to").Sees("a()").Quit()
	if _, thread := r.sentOneReview("COMMENTED"); thread.Line != 4 {
		t.Errorf("it went to line %d", thread.Line)
	}
}

func TestASubmitThatEndsBehindTheDiffLeavesTheEditorOpen(t *testing.T) {
	r, _ := newReviewer(t).withComment()
	term := r.openPreview().Sees("Sends one review").Loses("reading GitHub")
	r.pr.Push("Insert", fakegithub.Files{"retry.go": "a()\n" + retryCode})
	term.Press("ctrl+s").Sees("Nothing can be sent yet: the head").Press("m").Sees("now at retry.go:4").Loses("Nothing can be sent").Loses("reading GitHub")
	slow := make(chan struct{})
	r.gh.Intercept(func(fakegithub.Request) fakegithub.Fault { return fakegithub.Fault{Then: func() { <-slow }} })
	func() {
		defer close(slow)
		term.Press("ctrl+s").Sees("sending").Press("esc").Loses("Submit to").Press("C").Type("One more").Sees("One more")
	}()

	term.Sees("Sent one review").Type(" thing.").Sees("Comment on", "One more thing.", "The head moved")
}

// submittingSlowly leaves a submit waiting for GitHub behind the diff, until goOn is called.
func (r reviewer) submittingSlowly() (term *terminal.Terminal, goOn func()) {
	term = r.openPreview().Sees("Sends one review").Loses("reading GitHub")
	slow := make(chan struct{})
	r.gh.Intercept(func(request fakegithub.Request) fakegithub.Fault {
		if !request.Writes() {
			return fakegithub.Fault{}
		}
		return fakegithub.Fault{Then: func() { <-slow }}
	})
	goOn = sync.OnceFunc(func() { close(slow) })
	r.t.Cleanup(goOn)
	return term.Press("ctrl+s").Sees("sending").Press("esc").Loses("Submit to"), goOn
}

func TestAReloadWaitsForASubmit(t *testing.T) {
	r, _ := newReviewer(t).withComment()
	term, goOn := r.submittingSlowly()
	term.Press("L").Sees("once the submit has finished")
	goOn()
	term.Sees("Sent one review").Loses("once the submit has finished").Quit()
}

func TestLeavingDuringASubmitTakesASecondKeyAndSaysHowToFinish(t *testing.T) {
	r, _ := newReviewer(t).withComment()
	term, _ := r.submittingSlowly()
	term.Press("q").Sees("A submit is under way").Press("q").Sees("submit again to send what is missing")
}

func TestReplyingAndResolvingFromTheWorkbench(t *testing.T) {
	r := newReviewer(t)
	thread := r.pr.StartThread("author", fakegithub.Place{Path: "retry.go", Line: 2}, "Is this safe?")
	term := r.Open(r.pr.String()).Sees("Is this safe?", "S submit").Press("}", "r").Type("It is.").Press("ctrl+s").Sees("The reply is pending")
	term.Press("R").Sees("Pending until you submit: resolving")
	r.pr.Reply("author", thread, "Even when offline?")

	term.Press("S").Sees("author answered", "Even when offline?", "Sends nothing")
	term.Press("enter").Sees("Sends one review with 1 reply, plus 1 thread update")
	r.wroteNothing()
	term.Press("ctrl+s").Sees("Sent one review").Quit()
	if got := r.pr.Threads()[0]; !got.Resolved || len(got.Comments) != 3 {
		t.Errorf("the thread is %+v", got)
	}
}

func TestAnAnswerIsReadByMovingOntoItsCard(t *testing.T) {
	r := newReviewer(t)
	thread := r.pr.StartThread("colleague", fakegithub.Place{Path: "retry.go", Line: 2}, "Is this safe?")
	r.pr.Reply("author", thread, "It is.")
	r.pr.SetCheck(fakegithub.Check{Name: "test", State: "FAILURE"})
	term := r.Open(r.pr.String()).Sees("2 unread", "✗ checks", "I about").Press("}").Loses("unread")
	term.Press("R", "S").Sees("Sends 1 thread update").Press("esc").Loses("Submit to")
	term.Press("q").Sees("not sent until you submit: 1 pending item")
	r.wroteNothing()
}

func TestANarrowWindowShowsWhatIsChosen(t *testing.T) {
	r, _ := newReviewer(t).withComment()
	term := r.openPreview().Resize(40, 20).Sees("╰" + strings.Repeat("─", 38) + "╯")
	term.Press("r", "s").Sees("● request changes", "summary on", "plus the summary")
	term.Press("esc", "I", "tab", "tab").Sees("[Commits 1]", "Retry").Press("tab").Sees("[Comments 0]")
}
