package submission

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	startMutation   = "addPullRequestReview"
	threadMutation  = "addPullRequestReviewThread"
	replyMutation   = "addPullRequestReviewThreadReply"
	submitMutation  = "submitPullRequestReview"
	discardMutation = "deletePullRequestReview"
	resolveMutation = "resolveReviewThread"
	summaryMutation = "addComment"
)

// A sendFixture is a queue for a pull request on a fake GitHub, which adds the
// 200 lines of pay.go. Like a store, it keeps the seal between submits.
type sendFixture struct {
	*planInput
	t         *testing.T
	github    *fakegithub.Server
	pull      *fakegithub.PullRequest
	client    *forge.Client
	takenBack []string
}

func newSendFixture(t *testing.T) *sendFixture {
	f := &sendFixture{planInput: newPlanInput(), t: t, github: fakegithub.New(t)}
	repo := f.github.Repository("acme/shop", fakegithub.Files{"README": "Shop\n"})
	f.pull = repo.Open("Pay", fakegithub.Files{"pay.go": strings.Repeat("pay()\n", 200)})
	f.Change = model.Change{Head: f.pull.Head(), Files: []model.File{{Path: "pay.go", Hunks: []model.Hunk{{NewStart: 1, NewLines: 200}}}}}
	f.signIn("reviewer", fakegithub.CanResolve)
	return f
}

func (f *sendFixture) signIn(login string, access fakegithub.Access) {
	client, err := forge.Open(f.github.Host, forge.Options{Token: f.github.Token(login, access), Socket: f.github.Socket})
	if err != nil {
		f.t.Fatal(err)
	}
	f.client = client
}

func (f *sendFixture) read() model.PullRequest {
	pr, err := f.client.PullRequest(f.t.Context(), f.pull.Ref())
	if err != nil {
		f.t.Fatal(err)
	}
	return pr
}

// queueEveryKind queues a comment on a line and on the file, a reply and a resolve.
func (f *sendFixture) queueEveryKind() {
	f.pull.StartThread("author", fakegithub.Place{Path: "pay.go", Line: 1}, "Is this right?")
	question := f.accept("question", 1)
	question.Source = model.FromThread
	question.Thread = &f.read().Threads[0]
	f.queueAction("question", model.Reply)
	f.queueAction("question", model.Resolve)
	f.accept("line", 12).Severity = model.High
	f.accept("file", 0)
}

func (f *sendFixture) wanted() (map[string]bool, error) {
	wanted := map[string]bool{}
	for _, finding := range f.Findings {
		wanted[finding.UID] = !slices.Contains(f.takenBack, finding.UID)
	}
	for _, action := range f.Actions {
		wanted[action.UID] = !slices.Contains(f.takenBack, action.UID)
	}
	for _, request := range f.Requests {
		wanted[request.UID] = true
	}
	for _, m := range f.Messages {
		wanted[m.UID] = !slices.Contains(f.takenBack, m.UID)
	}
	return wanted, nil
}

func (f *sendFixture) send() (Result, error) {
	sender := Sender{
		Host:   f.client,
		Record: func(model.PullRequest) error { return nil },
		Seal:   func(ids []string) error { f.Sealed = ids; return nil },
		Wanted: f.wanted,

		Requesting: func(request model.ReviewRequest) error { f.Requests[0] = request; return nil },
	}
	return sender.Send(f.t.Context(), f.Queue, f.read())
}

func (f *sendFixture) mustSend() Result {
	f.t.Helper()
	result, err := f.send()
	if err != nil {
		f.t.Fatal(err)
	}
	return result
}

// fail has the first few requests that call a mutation meet a fault. After each,
// the next stale readings miss the last write.
func (f *sendFixture) fail(mutation string, times int, fault fakegithub.Fault, stale int) {
	f.github.Configure(func(r *fakegithub.Rules) { r.Replicated = stale > 0 })
	staleLeft := 0
	f.github.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		switch {
		case slices.Contains(r.Mutations, mutation) && times > 0:
			times--
			staleLeft = stale
			return fault
		case r.Name == "PullRequest" && staleLeft > 0:
			staleLeft--
			return fakegithub.Fault{Behind: 1}
		}
		return fakegithub.Fault{}
	})
}

// writes names the first mutation of each writing request so far.
func (f *sendFixture) writes() (mutations []string) {
	for _, r := range f.github.Writes() {
		mutations = append(mutations, r.Mutations[0])
	}
	return mutations
}

// checkPublished wants one submitted review, no draft, and each text exactly once.
func (f *sendFixture) checkPublished(texts ...string) {
	f.t.Helper()
	var states []string
	var all strings.Builder
	for _, r := range f.pull.Reviews() {
		if r.Author == "reviewer" {
			states = append(states, r.State)
			all.WriteString(r.Body)
		}
	}
	checkEqual(f.t, "the reviews", states, []string{"COMMENTED"})
	for _, thread := range f.pull.Threads() {
		for _, c := range thread.Comments {
			all.WriteString(c.Body)
		}
	}
	for _, text := range texts {
		checkEqual(f.t, "the copies of "+text, strings.Count(all.String(), text), 1)
	}
}

func checkObstacle(t *testing.T, err error, kind ObstacleKind) {
	t.Helper()
	if obstacle, ok := errors.AsType[*Obstacle](err); !ok || obstacle.Kind != kind {
		t.Errorf("want the obstacle %s, got %v", kind, err)
	}
}
