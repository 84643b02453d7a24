package scenario

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

func TestTalkingFromTheCommandLine(t *testing.T) {
	t.Parallel()
	r := newReviewer(t)
	question := r.pr.Comment("colleague", "Does @everyone need this?\n\nI wonder.")
	id := decode[report.Comments](r.Run("comments", r.pr.String(), "--json")).Comments[0].ID
	r.Run("comments", r.pr.String(), "--participants").Prints("@author", "@colleague")
	r.Run("comment", r.pr.String(), "--to", id, "--body", "Yes.")
	r.Run("react", r.pr.String(), "--to", id, "--with", "🎉")
	r.Try("react", r.pr.String(), "--to", id, "--with", "wave").Exits(1).Says("hooray")
	regretted := decode[report.Message](r.Run("comment", r.pr.String(), "--body", "No.", "--json"))
	r.Run("comment", r.pr.String(), "--cancel", regretted.ID)
	r.Run("export", r.pr.String()).Prints("Yes.")
	r.submit("--dry-run").Exits(0).Prints("Yes.", "🎉 on colleague's comment")
	r.wroteNothing()

	r.submit("--yes").Exits(0).Says("Sent 1 general comment, plus 1 reaction.")
	r.submit("--yes").Exits(0).Says("Nothing to send")
	comments := r.pr.Comments()
	if len(comments) != 2 || post.Visible(comments[1].Body) != "> Does `@everyone` need this?\n\nYes." || len(r.pr.Reactions(question)) != 1 {
		t.Errorf("the comments are %+v", comments)
	}
}

func TestTalkingFromTheWorkbench(t *testing.T) {
	t.Parallel()
	r := newReviewer(t)
	r.pr.Comment("colleague", "Behind a flag?")
	r.pr.StartThread("colleague", fakegithub.Place{Path: "retry.go", Line: 2}, "Simpler:\n```suggestion\nsimpler()\n```")
	r.pr.Resolve("author", r.pr.StartThread("colleague", fakegithub.Place{Path: "retry.go", Line: 1}, "Settled."))
	term := r.Open(r.pr.String()).Sees("0/1 viewed", "Suggested change", "+ simpler()", "} next comment")
	term.Press("}").Sees("┏ colleague", "r reply   R resolve").Loses("x reject")
	term.Press(";").Sees("React to colleague").Press("enter").Sees("pending 1")
	term.Press("c").Type("Oops").Press("ctrl+s").Sees("x delete").Press("x").Sees("Deleted").Press("j").Loses("Oops")
	term.Press("u").Sees("Oops", "pending 2")

	term.Press("I", "shift+tab", "r").Sees("Comment on the pull request").Type("Ask @a").Sees("tab @author").Press("tab").Type("please.")
	term.Press("ctrl+s").Sees("you ✓ pending", "Ask @author please.")
	term.Press("e").Sees("Comment on the pull request").Type(" Now.").Press("ctrl+s").Loses("Comment on the pull request").Sees("please. Now.", "pending 3")
	term.Press("esc").Loses("you ✓ pending")
	r.wroteNothing()
	term.Press("S").Sees("plus 1 general comment and 1 reaction").Press("ctrl+s").Sees("Sent one review with 1 comment, plus").Quit()
	wantText(t, r.pr.Comments()[1].Body, "> Behind a flag?\n\nAsk @author please. Now.")
}

func TestOpeningLandsOnWhatIsNew(t *testing.T) {
	p := newProposal(t)
	p.Push("More", fakegithub.Files{"other.txt": "first\nsecond\n"})
	p.reviewer.Run("add", p.String(), "--path", "other.txt", "--line", "2", "--body", "Why second?")
	p.reviewer.Run("add", p.String(), "--path", "pay.txt", "--line", "20", "--body", "Bound it.", "--suggest", "retry twice")
	p.reviewer.Run("submit", p.String(), "--yes")
	p.Reply("author", p.Threads()[0].ID, "It has to be.")
	p.reviewer.Open(p.String()).Sees("1 thread answered", "┏ you", "It has to be.").Quit()

	p.Reply("author", p.Threads()[0].ID, "Truly.")
	p.Push("Bound", fakegithub.Files{"pay.txt": payText(map[int]string{20: "retry twice"})})
	term := p.reviewer.Open(p.String()).Sees("Since your review", "1 file changed", "retry twice", "✓ fixed", "Why second?", "Truly.")
	term.Press("i").Loses("Since your review").Quit()
	p.reviewer.Open(p.String()).Sees("S submit", "step 20 of paying").Loses("1 file changed").Quit()
}

func TestAReviewMadeInTheBrowserCountsForWhatIsNew(t *testing.T) {
	p := newProposal(t)
	p.Review("reviewer", "CHANGES_REQUESTED", "Needs a note.")
	p.Push("Note", fakegithub.Files{"note.txt": "a note\n"})
	p.Comment("author", "Added.")
	p.reviewer.Open(p.String()).Sees("Since your review", "1 general comment", "a note").Loses("retry forever").Quit()
}

func TestAnApprovalClosesResolvedThreadsOnlyWhenTold(t *testing.T) {
	t.Parallel()
	r, _ := newReviewer(t).withComment()
	r.submit("--yes").Exits(0)
	r.pr.Resolve("author", r.pr.Threads()[0].ID)
	r.submit("--approve", "--yes").Exits(0).Says("Sent an approval", "--close-resolved")
	wantText(t, r.pr.Comments()[0].Body, "- [ ]")
	r.submit("--approve", "--close-resolved", "--yes").Exits(0)
	wantText(t, r.pr.Comments()[0].Body, "- [x]")
}
