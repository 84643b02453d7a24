package scenario

import (
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakeazure"
)

// An azureReview is a pull request in a project whose name has a space.
type azureReview struct {
	user
	server *fakeazure.Server
	pr     *fakeazure.PullRequest
	code   string
}

func newAzureReview(t *testing.T) *azureReview {
	t.Parallel()
	server := fakeazure.New(t)
	pr := server.Repository("Web Shop", "cart", fakeazure.Files{"README": "shop\n"}).Open("author", "Shop", fakeazure.Files{"shop.go": shopCode})
	u := newUser(t).With("WORK_TOKEN=" + server.Token("reviewer", fakeazure.CanContribute))
	u.Configure("hosts: [{url: " + server.URL + ", kind: azure, token_env: WORK_TOKEN}]\n")
	return &azureReview{u, server, pr, shopCode}
}

func (r *azureReview) edited(pairs ...string) fakeazure.Files {
	r.code = strings.NewReplacer(pairs...).Replace(r.code)
	return fakeazure.Files{"shop.go": r.code}
}

// thread is the only one whose first comment has a text, and is on a file or not.
func (r *azureReview) thread(text string, onFile bool) fakeazure.Thread {
	r.t.Helper()
	threads := slices.DeleteFunc(r.pr.Threads(), func(th fakeazure.Thread) bool {
		return !strings.Contains(th.Comments[0].Body, text) || onFile != (th.Place.Path != "")
	})
	if len(threads) != 1 {
		r.t.Fatalf("%d threads say %q, want one", len(threads), text)
	}
	return threads[0]
}

// round runs a review, and requires the round and the statuses of some findings.
func (r *azureReview) round(round int, want map[string]string) findings {
	r.t.Helper()
	run := decode[reviewRun](r.Run("review", r.pr.URL(), "--json"))
	for title, status := range want {
		if f := run.Findings.One(r.t, title); f.Status != status || run.Round != round {
			r.t.Errorf("in round %d, want %d: %q is %s (%s), want %s", run.Round, round, title, f.Status, f.Evidence, status)
		}
	}
	return run.Findings
}

func TestFourRoundsOnAzureDevOpsEndInItsOwnStatuses(t *testing.T) {
	r := newAzureReview(t)
	r.user = r.With(shopModel(t).Env()...)
	url := r.pr.URL()
	accept := []string{"accept"}
	for _, f := range r.round(1, map[string]string{"Nil response": "new"}) {
		accept = append(accept, f.ID)
	}
	r.Run(accept...)
	r.Run("submit", url, "--request-changes", "--yes").Says("5 separate comments")
	if writes := r.server.Writes(); r.pr.VoteOf("reviewer") != -5 || writes[len(writes)-1].Name != "PUT reviewer" {
		t.Errorf("the vote is %d, after %v", r.pr.VoteOf("reviewer"), writes)
	}

	// A fix, a deletion, a refusal, and a claim that is not true.
	r.pr.Push("Address the review", r.edited("defer resp.Body.Close()", guardedClose, "\ttime.Sleep(retryDelay * 1000)\n", ""))
	r.pr.SetStatus(r.thread("Division by zero", true).ID, "byDesign")
	r.pr.SetStatus(r.thread("SQL injection", true).ID, "fixed")
	want := map[string]string{"Nil response": "addressed", "Blocks the caller": "obsolete", "Division by zero": "disputed", "SQL injection": "persists"}
	r.Run("reopen", r.round(2, want).One(t, "SQL injection").ID)
	r.Run("submit", url, "--yes")

	r.pr.ForcePush("Squash", r.edited("func Label(", "func Clean(path string) {\n\tos.Remove(path)\n}\n\nfunc Label("))
	r.Run("sync", url).Says("History was rewritten")
	want["Unchecked removal"] = "new"
	r.Run("accept", r.round(3, want).One(t, "Unchecked removal").ID)
	r.Run("submit", url, "--yes")

	// The last round is in a clone, with an empty store.
	r.pr.Push("Document", fakeazure.Files{"README": "A shop.\n"})
	r.user = r.With("XDG_DATA_HOME=" + t.TempDir()).In(r.pr.Repository.Clone())
	want["Unchecked removal"] = "persists"
	r.round(4, want)
	r.Run("submit", "1", "--approve", "--yes")

	var statuses []string
	for _, title := range []string{"Nil response", "Blocks the caller", "Division by zero", "SQL injection", "Unchecked removal"} {
		statuses = append(statuses, r.thread(title, true).Status)
	}
	wantText(t, strings.Join(statuses, " "), "fixed closed byDesign active active")
	wantText(t, strings.ToLower(r.thread("gh-grippy:v1 summary", false).Comments[0].Body), "round 4")
	r.Run("checkout", "1")
	r.Run("merge", "1", "--squash", "--yes")
	if r.pr.VoteOf("reviewer") != 10 || r.pr.Strategy() != "squash" {
		t.Errorf("the vote is %d, and the merge %q", r.pr.VoteOf("reviewer"), r.pr.Strategy())
	}
}

func TestASubmitThatAzureDevOpsCutsShortSaysHowManyAreOut(t *testing.T) {
	r := newAzureReview(t)
	url := r.pr.URL()
	for line, body := range []string{"First", "Second", "Third"} {
		r.Add("shop.go", line+1, body, url)
	}
	r.server.Intercept(func(request fakeazure.Request) (fault fakeazure.Fault) {
		if request.Writes && len(r.pr.Threads()) == 2 {
			fault.Failure = fakeazure.SignInPage
		}
		return fault
	})
	r.Try("submit", url, "--approve", "--yes").Exits(4).Says("2 of 3 comments posted", "WORK_TOKEN")
	if r.pr.VoteOf("reviewer") != 0 {
		t.Error("the vote went before the comments")
	}
	r.server.Offline()
	r.Run("diff", url).Prints("func Charge")
	r.Try("diff", url+"0").Exits(1).Says("`gh grippy sync " + url + "0`")

	r.server.Online()
	r.server.Intercept(nil)
	r.Run("submit", url, "--yes")
	if threads := r.pr.Threads(); len(threads) != 4 || r.pr.VoteOf("reviewer") != 10 {
		t.Errorf("the vote is %d, with %d threads, want three and the body", r.pr.VoteOf("reviewer"), len(threads))
	}
}

func TestInAnAzureCloneTheInboxDoctorAndBriefNameThatHost(t *testing.T) {
	r := newAzureReview(t)
	r.pr.RequestReview("reviewer", false)
	inClone := r.In(r.pr.Repository.Clone("--branch", r.pr.Branch))
	for _, u := range []user{inClone, r.user} {
		listed := decode[[]report.InboxEntry](u.Run("inbox", "--json").Says("searched: acme/Web Shop."))
		if len(listed) != 1 || listed[0].URL != r.pr.URL() {
			t.Errorf("the inbox is %+v", listed)
		}
	}
	r.Run("inbox").Prints("\t1 file\t")
	inClone.Try("doctor").Prints("signed in to " + r.server.Host + " as reviewer")
	inClone.With("WORK_TOKEN=expired").Try("doctor").Prints("set WORK_TOKEN to a valid token")
	inClone.Add("shop.go", 1, "Say more", "1")
	inClone.Run("brief", "1").Prints("`az repos pr checkout --id 1`")
	inClone.Run("submit", "--yes")
	r.thread("Say more", true)
}
