package scenario

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
)

func TestAVerdictGivenWhileGitHubIsDownGoesWithTheNextSubmitOnly(t *testing.T) {
	t.Parallel()
	r, _ := newReviewer(t).withComment()
	r.gh.Offline()
	r.submit("--request-changes", "--body", "Two things.", "--yes").Exits(1).Says("saved")
	r.gh.Online()
	r.submit("--yes").Exits(0)
	review, _ := r.sentOneReview("CHANGES_REQUESTED")
	wantText(t, review.Body, "Two things.")
	r.submit("--body", "One more.", "--dry-run", "--jq", ".event").Prints("COMMENT")
}

func TestASavedApprovalIsOnlyForWhatWasSeenAndConfirmed(t *testing.T) {
	t.Parallel()
	r, _ := newReviewer(t).withComment()
	r.submit("--approve").Exits(1).Says("no terminal")
	r.submit("--dry-run", "--jq", ".event").Prints("COMMENT")

	r.gh.Offline()
	r.submit("--approve", "--yes").Exits(1)
	r.gh.Online()
	r.submit("--dry-run", "--jq", ".event").Prints("APPROVE")
	r.pr.Push("Insert", fakegithub.Files{"retry.go": "a()\n" + retryCode})
	r.submit("--yes").Exits(1).Says("only for a head that you have seen")
	r.Run("sync", r.pr.String())
	r.submit("--yes").Exits(0).Says("this is now a comment")
	r.sentOneReview("COMMENTED")
}

func TestAVerdictOutlivesTheWorkbench(t *testing.T) {
	t.Parallel()
	r, _ := newReviewer(t).withComment()
	r.openPreview().Press("r").Sees("● request changes").Press("esc").Loses("Submit to").Quit()
	r.openPreview().Sees("● request changes")
}

// inDetachedEditor begins a comment and opens it in an editor that returns at once.
func inDetachedEditor(t *testing.T) (u user, term *terminal.Terminal, save func(string)) {
	dir := t.TempDir()
	u, term = atDesk(t, "EDITOR="+script(t, `echo "$1" >'`+dir+`/opened'`), "TMPDIR="+dir)
	term.Press("C").Type("Begun here").Press("ctrl+o").Sees("what you save there")
	opened, err := os.ReadFile(filepath.Join(dir, "opened"))
	if err != nil {
		t.Fatal(err)
	}
	return u, term, func(text string) { writeFile(t, strings.TrimSpace(string(opened)), text) }
}

func TestSavesArriveFromAnEditorThatReturnsAtOnce(t *testing.T) {
	t.Parallel()
	u, term, save := inDetachedEditor(t)
	save("First save.\n")
	term.Sees("First save.")
	save("Second save.\n")
	term.Sees("Second save.").Press("ctrl+s").Sees("pending 1")
	save("An afterthought.\n")
	term.Sees("kept apart, unfinished", "An afterthought.").Quit()
	u.List().One(t, "Second save.")
}

func TestASaveElsewhereReplacesNothingTypedInTheWorkbench(t *testing.T) {
	t.Parallel()
	u, term, save := inDetachedEditor(t)
	term.Type(" and ended here.").Sees("ended here.")
	save("Written there.\n")
	term.Sees("kept apart, unfinished").Press("esc").Sees("Kept, unfinished").Quit()
	u.Run("export", "--json").Prints("Begun here and ended here.", "Written there.")
}

// answeredAfterAPush leaves a resolve queued on a thread with a new answer, and
// opens the pane that has a key.
func answeredAfterAPush(t *testing.T, answer, key string) *terminal.Terminal {
	r, f := newReviewer(t).withComment()
	r.submit("--yes").Exits(0)
	r.Run("resolve", f.ID)
	r.pr.Push("Insert", fakegithub.Files{"retry.go": "a()\n" + retryCode})
	r.pr.Reply("author", r.pr.Threads()[0].ID, answer)
	r.Run("sync", r.pr.String())
	return r.Open(r.pr.String()).Sees("P follow up").Press(key).Loses("P follow up").Sees("It is safe.")
}

func TestAnAnswerReadInThePlanHoldsNothingBack(t *testing.T) {
	t.Parallel()
	term := answeredAfterAPush(t, "It is safe.", "P")
	term.Press("esc").Loses("Follow-up, round").Press("S").Sees("thread update")
}

func TestAnAnswerCutOffInThePlanHoldsItsActionsAndTheSubmitSaysSo(t *testing.T) {
	t.Parallel()
	term := answeredAfterAPush(t, "It is safe."+strings.Repeat("\n\nAnd more.", 60), "P")
	term.Press("esc").Loses("Follow-up, round").Press("S").Sees("author answered").Press("a").Sees("● approve", "round 2 ·")
	term.Press("ctrl+s").Sees("1 still pending")
}

func TestAnAnswerReadInTheListOfFindingsHoldsNothingBack(t *testing.T) {
	t.Parallel()
	term := answeredAfterAPush(t, "It is safe.", "F")
	term.Press("esc").Sees("P follow up").Press("S").Sees("thread update")
}
