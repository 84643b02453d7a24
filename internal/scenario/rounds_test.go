package scenario

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
)

const shopCode = `package shop

func Charge(client *Client, order Order) error {
	resp, err := client.Send(order)
	defer resp.Body.Close()
	return err
}

func Find(db *DB, name string) *Rows {
	return db.Query("SELECT * FROM orders WHERE name = " + name)
}

func Average(total, count int) int {
	return total / count
}

func Notify(order Order) {
	time.Sleep(retryDelay * 1000)
	mail(order)
}

func Label(order Order) string {
	return fmt.Sprintf("%s", order.Name)
}
`

// A defect is one that the model finds wherever it sees the line, in the first
// wording the first time and in the second ever after.
type defect struct {
	line     string
	wordings [2][2]string
}

var shopDefects = []defect{
	{"defer resp.Body.Close()", [2][2]string{
		{"Nil response", "resp is nil when Send fails, so the deferred Close panics."},
		{"Panic on a failed send", "When Send fails the response is nil and closing it panics."}}},
	{`"SELECT * FROM orders WHERE name = " + name`, [2][2]string{
		{"SQL injection", "The name is concatenated into the query, so an attacker can run any SQL."},
		{"Untrusted input in a query", "Concatenating the name lets an attacker inject SQL."}}},
	{"return total / count", [2][2]string{
		{"Division by zero", "It panics when count is zero."},
		{"A zero count panics", "Nothing guards this division against zero."}}},
	{"time.Sleep(retryDelay * 1000)", [2][2]string{
		{"Blocks the caller", "Sleeping here blocks the request handler."},
		{"The handler is blocked", "This sleep blocks every request."}}},
	{`fmt.Sprintf("%s", order.Name)`, [2][2]string{
		{"Needless formatting", "The value is already a string, so formatting is wasted."},
		{"Already a string", "Formatting a value that is already a string is wasted work."}}},
	{"os.Remove(path)", [2][2]string{
		{"Unchecked removal", "The error from Remove is dropped silently."},
		{"Dropped error", "Remove may fail silently, as its error is unchecked."}}},
}

const guardedClose = "defer closeIfAny(resp)"

// shopModel sees a fix only in guardedClose, and reads any answer as disagreement.
func shopModel(t *testing.T) *fakemodel.Server {
	m, raised := fakemodel.Start(t), map[string]int{}
	m.Answer(func(r fakemodel.Request) fakemodel.Reply {
		switch prompt := r.Prompt(); {
		case r.Wants("findings"):
			found := []map[string]any{}
			for _, d := range shopDefects {
				if strings.Contains(prompt, d.line) {
					words := d.wordings[raised[d.line]]
					raised[d.line] = 1
					found = append(found, map[string]any{"line": 1, "quote": d.line, "title": words[0], "body": words[1], "category": "correctness", "severity": "medium"})
				}
			}
			return fakemodel.JSON(map[string]any{"findings": found})
		case r.Wants("problem") && strings.Contains(prompt, "Nil response"):
			return fakemodel.JSON(map[string]any{"problem": "fixed", "fix": guardedClose, "reply": "none"})
		case r.Wants("problem"):
			return fakemodel.JSON(map[string]any{"problem": "still_there", "reply": "disagrees"})
		}
		return fakemodel.Nothing(r)
	})
	return m
}

// A longReview is one pull request over several pushes.
type longReview struct {
	reviewer
	code string
	path string
}

func newLongReview(t *testing.T) *longReview {
	t.Parallel()
	gh := fakegithub.New(t)
	pr := gh.Repository("acme/shop", fakegithub.Files{"README": "shop\n"}).Open("Shop", fakegithub.Files{"shop.go": shopCode})
	return &longReview{reviewer{newUser(t).With(gh.Env("reviewer")...).With(shopModel(t).Env()...), gh, pr}, shopCode, "shop.go"}
}

func (r *longReview) edited(pairs ...string) fakegithub.Files {
	r.code = strings.NewReplacer(pairs...).Replace(r.code)
	return fakegithub.Files{r.path: r.code}
}

// onAnotherMachine is the same reviewer with an empty store.
func (r *longReview) onAnotherMachine() { r.user = r.With("XDG_DATA_HOME=" + r.t.TempDir()) }

// statuses runs a command, and requires the round and each finding's status.
func (r *longReview) statuses(command string, round int, want map[string]string) findings {
	r.t.Helper()
	return wantStatuses(r.t, r.Run(command, r.pr.String(), "--json"), round, want)
}

func wantStatuses(t testing.TB, printed outcome, round int, want map[string]string) findings {
	t.Helper()
	run := decode[reviewRun](printed)
	if run.Round != round || len(run.Findings) != len(want) {
		t.Fatalf("%s: got round %d with %+v, want round %d with %d findings", printed.args, run.Round, run.Findings, round, len(want))
	}
	for title, status := range want {
		if f := run.Findings.One(t, title); f.Status != status {
			t.Errorf("%s in round %d: %q is %s (%s), want %s", printed.args, round, title, f.Status, f.Evidence, status)
		}
	}
	return run.Findings
}

func (r *longReview) thread(title string) fakegithub.Thread {
	r.t.Helper()
	threads := slices.DeleteFunc(r.pr.Threads(), func(th fakegithub.Thread) bool { return !strings.Contains(th.Comments[0].Body, title) })
	if len(threads) != 1 {
		r.t.Fatalf("%d threads say %q, want one", len(threads), title)
	}
	return threads[0]
}

// firstRound posts four of the model's findings, and rejects the fifth.
func (r *longReview) firstRound() map[string]string {
	want := map[string]string{"Nil response": "new", "SQL injection": "new", "Division by zero": "new", "Blocks the caller": "new", "Needless formatting": "new"}
	found := r.statuses("review", 1, want)
	accept := []string{"accept"}
	for _, f := range found {
		accept, want[f.Title] = append(accept, f.ID), "persists"
	}
	r.Run(accept...)
	r.Run("reject", found.One(r.t, "Needless formatting").ID)
	r.submit("--yes").Exits(0)
	return want
}

func TestFiveRoundsEndWithOneSummaryAndOneThreadPerFinding(t *testing.T) {
	r := newLongReview(t)
	want := r.firstRound()

	// An unrelated push: the model says it all again in other words.
	r.pr.Push("Describe", r.edited("package shop\n", "// Package shop sells.\npackage shop\n\nconst retryDelay = 5\n"))
	if f := r.statuses("review", 2, want).One(t, "Needless formatting"); f.Decision != "rejected" || f.Line != 26 {
		t.Errorf("the rejected finding is now %+v", f)
	}
	r.submit("--yes").Exits(0)
	wantText(t, r.thread("SQL injection").Comments[0].Body, "PERSISTS (round 2)")
	if reviews := r.pr.Reviews(); len(reviews) != 1 {
		t.Errorf("a round with nothing new made a review: %+v", reviews)
	}

	// A fix, a deletion and an objection.
	r.pr.Push("Address the review", r.edited("defer resp.Body.Close()", guardedClose, "\ttime.Sleep(retryDelay * 1000)\n", ""))
	r.pr.Reply("author", r.thread("Division by zero").ID, "Callers never pass zero.")
	want["Nil response"], want["Blocks the caller"], want["Division by zero"] = "unverified", "obsolete", "unverified"
	r.statuses("sync", 3, want)
	want["Nil response"], want["Division by zero"] = "addressed", "disputed"
	r.Run("reply", r.statuses("review", 3, want).One(t, "Nil response").ID)
	r.submit("--yes").Exits(0)
	wantText(t, r.thread("Nil response").Comments[0].Body, "RESOLVED")

	// A force-push with a new defect.
	r.pr.ForcePush("Squash", r.edited("func Label(", "func Clean(path string) {\n\tos.Remove(path)\n}\n\nfunc Label("))
	r.Run("sync", r.pr.String()).Says("History was rewritten")
	if got := r.Run("diff", r.pr.String(), "--since-review", "--jq", ".files[] | [.additions, .deletions]").Stdout; got != "[4,0]\n" {
		t.Errorf("since the review: %s, want the four new lines", got)
	}
	want["Unchecked removal"] = "new"
	r.Run("accept", r.statuses("review", 4, want).One(t, "Unchecked removal").ID)
	r.submit("--yes").Exits(0)

	// The last round is on a machine that knows nothing, not even the rejection.
	r.pr.Push("Document", fakegithub.Files{"README": "A shop.\n"})
	r.onAnotherMachine()
	delete(want, "Needless formatting")
	want["Unchecked removal"] = "persists"
	r.statuses("sync", 5, want)
	if got := r.Run("sync", r.pr.String(), "--jq", "[.rounds[].score]").Stdout; got != "[80,80,90,85,null]\n" {
		t.Errorf("the score history is %s", got)
	}
	r.Run("review", r.pr.String())
	r.submit("--yes").Exits(0)

	var ending []string
	for _, title := range []string{"Nil response", "SQL injection", "Division by zero", "Blocks the caller", "Unchecked removal"} {
		thread := r.thread(title)
		ending = append(ending, fmt.Sprint(len(thread.Comments), thread.Resolved))
	}
	if got := strings.Join(ending, ", "); got != "2 true, 1 false, 2 false, 1 true, 1 false" || len(r.pr.Threads()) != 5 {
		t.Errorf("comments and resolution by thread: %s, in %d threads", got, len(r.pr.Threads()))
	}
	if summaries := r.pr.Comments(); len(summaries) != 1 {
		t.Fatalf("got %d summaries, want one", len(summaries))
	}
	wantText(t, r.thread("SQL injection").Comments[0].Body, "PERSISTS (round 5)")
	wantText(t, strings.ToLower(r.pr.Comments()[0].Body), "round 5")
}

func TestAFixThatIsTakenBackIsNoticedEvenWithAnEmptyStore(t *testing.T) {
	r := newLongReview(t)
	want := r.firstRound()
	r.pr.Push("Fix", r.edited("defer resp.Body.Close()", guardedClose))
	r.Run("review", r.pr.String())
	r.submit("--yes").Exits(0)

	r.pr.Push("Revert", r.edited(guardedClose, "defer resp.Body.Close()"))
	r.onAnotherMachine()
	delete(want, "Needless formatting")
	r.statuses("sync", 3, want)
	r.Run("sync", r.pr.String(), "--jq", `.plan[] | select(.decision == "proposed") | .kind`).Prints("reply\nreopen\n")
}

func TestTheWorkbenchShowsThePlanToConfirmOrOverrule(t *testing.T) {
	r := newLongReview(t)
	r.firstRound()
	r.pr.ForcePush("Fix", r.edited("defer resp.Body.Close()", guardedClose, "\ttime.Sleep(retryDelay * 1000)\n", ""))
	r.pr.Reply("author", r.thread("Division by zero").ID, "Callers never pass zero.")
	r.Run("review", r.pr.String())

	screen := r.With("GRIPPY_MODEL=none").Open(r.pr.String()).Sees("History was rewritten", "Since your review").
		Press("j").Sees("Round 2: 1 disputed, 1 fixed, 1 gone, 1 still open")
	screen.Press("P").Sees("history was rewritten", "Callers never pass zero.", "reply?, badge, resolve")
	screen.Press("a").Sees("Before and after", "defer resp.Body.Close()", guardedClose)
	screen.Press("a").Sees("reply, badge, resolve", "Its lines were deleted")
	screen.Press("x").Sees("2 still open")
	screen.Press("x").Loses("still open  badge                    SQL").Press("u").Sees("Undid keeping it open")
	screen.Resize(40, 20).Sees("still open  SQL").Press("esc").Quit()

	r.submit("--yes").Exits(0)
	if fixed, deleted := r.thread("Nil response"), r.thread("Blocks the caller"); !fixed.Resolved || len(fixed.Comments) != 2 || deleted.Resolved {
		t.Errorf("the confirmed thread is %+v, and the overruled one %+v", fixed, deleted)
	}
}

func TestALocalEditResolvesNoThread(t *testing.T) {
	r := newLongReview(t)
	r.user = r.In(r.pr.Repo.Clone())
	r.firstRound()
	r.Finish(r.Program("git", "checkout", "--quiet", r.pr.Branch)).Exits(0)
	writeFile(t, r.Dir+"/shop.go", r.edited("\ttime.Sleep(retryDelay * 1000)\n", "")["shop.go"])

	if f := decode[reviewRun](r.Run("sync", "--json")).Findings.One(t, "Blocks the caller"); f.Status != "obsolete" {
		t.Errorf("in the working tree it is %s, want obsolete", f.Status)
	}
	r.Run("sync", r.pr.String(), "--jq", "[.plan, ([.findings[].status] | unique)]").Prints(`[[],["new"]]`)
}
