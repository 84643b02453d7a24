package fakegitlab

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
)

// A fixture is one merge request that turns line 3 of five into two.
type fixture struct {
	*MergeRequest
	t     *testing.T
	token string
}

func newFixture(t *testing.T) fixture {
	t.Parallel()
	s := New(t)
	project := s.Project("acme/tools/shop", Files{"cart.txt": "a\nb\nc\nd\ne\n"})
	mr := project.Propose(Proposal{
		Author: "author", Title: "Split a line", Body: "Why it is split.", Files: Files{"cart.txt": "a\nb\nc1\nc2\nd\ne\n"}, Closes: []string{"Too long"},
	})
	return fixture{mr, t, s.Token("reviewer", Developer)}
}

// call takes a path below the merge request's, or else a whole one.
func (f fixture) call(method, path string, body any) (int, []byte) {
	f.t.Helper()
	if !strings.HasPrefix(path, "/api/") {
		path = "/api/v4/projects/acme%2Ftools%2Fshop/merge_requests/1" + path
	}
	var encoded []byte
	if body != nil {
		encoded, _ = json.Marshal(body)
	}
	request, err := http.NewRequestWithContext(f.t.Context(), method, f.s.URL+path, bytes.NewReader(encoded))
	if err != nil {
		f.t.Fatal(err)
	}
	request.Header = http.Header{"Private-Token": {f.token}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		f.t.Fatal(err)
	}
	defer response.Body.Close()
	reply, _ := io.ReadAll(response.Body)
	return response.StatusCode, reply
}

func (f fixture) expect(status int, method, path string, body any) string {
	f.t.Helper()
	got, reply := f.call(method, path, body)
	if got != status {
		f.t.Fatalf("%s %s = %d %s, want %d", method, path, got, reply, status)
	}
	return string(reply)
}

func (f fixture) at(oldLine, newLine int) *Position {
	p := &Position{Type: "text", OldPath: "cart.txt", NewPath: "cart.txt", OldLine: oldLine, NewLine: newLine}
	p.setVersion(f.latest())
	return p
}

func (f fixture) draft(body string, at *Position) {
	f.t.Helper()
	f.expect(http.StatusCreated, "POST", "/draft_notes", object{"note": body, "position": at})
}

func (f fixture) publish(status int) {
	f.t.Helper()
	f.expect(status, "POST", "/draft_notes/bulk_publish", nil)
}

func (f fixture) shows(bodies ...string) {
	f.t.Helper()
	var got []string
	for _, d := range f.Discussions() {
		for _, n := range d.Notes {
			got = append(got, n.Body)
		}
	}
	if !slices.Equal(got, bodies) {
		f.t.Errorf("published %q, want %q", got, bodies)
	}
}

func TestAnUnchangedLineNeedsBothNumbersAndADraftIsNotChecked(t *testing.T) {
	f := newFixture(t)
	f.expect(http.StatusBadRequest, "POST", "/discussions", object{"body": "one number", "position": f.at(0, 5)})
	f.draft("one number", f.at(0, 5))
	f.draft("both numbers", f.at(4, 5))
	f.publish(http.StatusNoContent)
	f.shows("both numbers")
	if left := f.Drafts(); len(left) > 0 {
		t.Errorf("drafts left: %v", left)
	}
}

func TestAFailedPublishPublishesSomeAndKeepsEveryDraft(t *testing.T) {
	f := newFixture(t)
	f.s.Configure(func(r *Rules) { r.Poison = func(body string) bool { return body == "bad" } })
	f.StartDraft("reviewer", Place{}, "from the browser")
	f.draft("bad", f.at(0, 3))
	f.publish(http.StatusInternalServerError)
	f.publish(http.StatusInternalServerError)
	f.shows("from the browser", "from the browser")
}

func TestADraftReplyReopensItsThreadAndThereIsOnlyOne(t *testing.T) {
	f := newFixture(t)
	thread := f.StartThread("other", Place{Path: "cart.txt", Line: 3}, "why?")
	f.Resolve("author", thread)
	reply := object{"note": "because", "in_reply_to_discussion_id": thread}
	f.expect(http.StatusCreated, "POST", "/draft_notes", reply)
	f.expect(http.StatusBadRequest, "POST", "/draft_notes", reply)
	f.publish(http.StatusNoContent)
	if by := f.Discussions()[0].ResolvedBy; by != "" {
		t.Errorf("still resolved by %s", by)
	}
}

func TestUpdatingADraftErasesItsPosition(t *testing.T) {
	f := newFixture(t)
	f.draft("first", f.at(0, 3))
	f.expect(http.StatusOK, "PUT", fmt.Sprint("/draft_notes/", f.Drafts()[0].ID), object{"note": "second"})
	if at := f.Drafts()[0].Position; at != nil {
		t.Errorf("position = %+v", at)
	}
}

func TestALineWithASlashRunsEvenInAFence(t *testing.T) {
	f := newFixture(t)
	f.s.Configure(func(r *Rules) { r.QuickActions = true })
	f.expect(http.StatusCreated, "POST", "/notes", object{"body": "```\n\r/merge\n```\n /close"})
	if ran := f.QuickActions(); !slices.Equal(ran, []string{"/merge"}) {
		t.Errorf("ran %q", ran)
	}
}

func TestAPushMovesAThreadOrLeavesItBehindResolved(t *testing.T) {
	f := newFixture(t)
	f.Project.Configure(func(s *Settings) { s.ResolveOutdated = true })
	f.StartThread("other", Place{Path: "cart.txt", Line: 3}, "moves")
	f.StartThread("other", Place{Path: "cart.txt", Line: 4}, "stays")
	old := f.Head()
	head := f.Push("More", Files{"cart.txt": "top\na\nb\nc1\nc3\nd\ne\n"})
	threads := f.Discussions()
	if at := threads[0].Position; at.HeadSHA != head || at.NewLine != 4 {
		t.Errorf("the first is at %+v", at)
	}
	if at := threads[1].Position; at.HeadSHA != old || threads[1].ResolvedBy == "" {
		t.Errorf("the second is at %+v, resolved by %q", at, threads[1].ResolvedBy)
	}
}

func TestApprovalsAreRefusedWithA401(t *testing.T) {
	f := newFixture(t)
	if reply := f.expect(http.StatusOK, "GET", "/approvals", nil); !strings.Contains(reply, `"approved":true,"approved_by":[]`) {
		t.Errorf("approvals = %s", reply)
	}
	f.expect(http.StatusConflict, "POST", "/approve", object{"sha": f.latest().base})
	f.expect(http.StatusCreated, "POST", "/approve", object{"sha": f.Head()})
	f.expect(http.StatusUnauthorized, "POST", "/approve", object{"sha": f.Head()})
}

func TestOthersMergeRequestsNeedAScope(t *testing.T) {
	f := newFixture(t)
	f.RequestReview("reviewer")
	const list = "/api/v4/merge_requests?state=opened&reviewer_username=reviewer"
	if reply := f.expect(http.StatusOK, "GET", list, nil); reply != "[]\n" {
		t.Errorf("without a scope: %s", reply)
	}
	if reply := f.expect(http.StatusOK, "GET", list+"&scope=all", nil); !strings.Contains(reply, "Split a line") {
		t.Errorf("with a scope: %s", reply)
	}
}
