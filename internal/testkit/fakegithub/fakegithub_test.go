package fakegithub

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cli/go-gh/v2/pkg/api"
	"github.com/vektah/gqlparser/v2/ast"
)

func TestServedSchemaIsPartOfThePublishedOne(t *testing.T) {
	github := PublishedSchema(t)
	for name, ours := range served().Types {
		theirs := github.Types[name]
		if theirs == nil || theirs.Kind != ours.Kind {
			t.Errorf("GitHub has no %s %s", ours.Kind, name)
			continue
		}
		for _, value := range ours.EnumValues {
			if theirs.EnumValues.ForName(value.Name) == nil {
				t.Errorf("GitHub has no %s.%s", name, value.Name)
			}
		}
		for _, field := range ours.Fields {
			if !sameField(field, theirs.Fields.ForName(field.Name)) {
				t.Errorf("%s.%s differs from GitHub's", name, field.Name)
			}
		}
	}
}

func sameField(ours, theirs *ast.FieldDefinition) bool {
	return theirs != nil && ours.Type.String() == theirs.Type.String() &&
		!slices.ContainsFunc(ours.Arguments, func(a *ast.ArgumentDefinition) bool {
			other := theirs.Arguments.ForName(a.Name)
			return other == nil || other.Type.String() != a.Type.String()
		})
}

func numbered(from, to int) string {
	var text strings.Builder
	for n := from; n <= to; n++ {
		fmt.Fprintf(&text, "line %d\n", n)
	}
	return text.String()
}

// twoHunks changes lines 5 and 30 of a.txt.
func twoHunks(t *testing.T) (*Server, *PullRequest) {
	s := New(t)
	repo := s.Repository("acme/shop", Files{"a.txt": numbered(1, 40), "b.txt": "b\n"})
	return s, repo.Open("Change", Files{"a.txt": numbered(1, 4) + "five\n" + numbered(6, 29) + "thirty\n" + numbered(31, 40)})
}

func options(s *Server, login string, access Access) api.ClientOptions {
	return api.ClientOptions{Host: s.Host, AuthToken: s.Token(login, access), UnixDomainSocket: s.Socket}
}

// send runs mutations and returns the errors' text.
func send(t *testing.T, opts api.ClientOptions, mutations string, args ...any) string {
	t.Helper()
	client, err := api.NewGraphQLClient(opts)
	if err != nil {
		t.Fatal(err)
	}
	if err := client.Do("mutation {"+fmt.Sprintf(mutations, args...)+"}", nil, nil); err != nil {
		return err.Error()
	}
	return ""
}

func TestThreadsOutsideOneHunkAreDroppedSilently(t *testing.T) {
	s, pr := twoHunks(t)
	me := options(s, "reviewer", CanResolve)
	for place, posted := range map[string]bool{
		`path: "a.txt", line: 5`:                     true,
		`path: "a.txt", line: 5, side: LEFT`:         true,
		`path: "a.txt", startLine: 2, line: 8`:       true,
		`path: "a.txt", subjectType: FILE`:           true,
		`path: "a.txt", line: 15`:                    false,
		`path: "a.txt", startLine: 5, line: 30`:      false,
		`path: "a.txt", startLine: 6, line: 5`:       false,
		`path: "b.txt", line: 1`:                     false,
		`path: "a.txt", line: 15, subjectType: FILE`: false,
	} {
		before := len(pr.Threads())
		failure := send(t, me, `addPullRequestReviewThread(input: {pullRequestId: %q, body: "x", %s}) { thread { id } }`, pr.ID, place)
		if got := len(pr.Threads()) > before; got != posted || failure != "" {
			t.Errorf("%s: posted = %v, error %q", place, got, failure)
		}
	}
}

func TestRefusals(t *testing.T) {
	s, pr := twoHunks(t)
	thread := pr.StartThread("other", Place{Path: "a.txt", Line: 5}, "hm")
	pr.DraftInBrowser("drafter", Place{Path: "a.txt", Line: 5}, "unsent")
	review := func(more string) string {
		return fmt.Sprintf(`addPullRequestReview(input: {pullRequestId: %q, %s}) { clientMutationId }`, pr.ID, more)
	}
	for _, tc := range []struct {
		login          string
		access         Access
		mutation, want string
	}{
		{"drafter", CanResolve, review(`body: "x"`), "one pending review"},
		{"author", CanResolve, review(`event: APPROVE`), "approve your own"},
		{ActionsBot, CanResolve, review(`event: APPROVE`), "not permitted to approve"},
		{"reviewer", CanComment, review(`body: "x"`), "not accessible"},
		{"reviewer", CanResolve, review(`threads: [{path: "a.txt", line: 15, body: "x"}]`), "could not be resolved"},
		{"reviewer", CanResolve, review(fmt.Sprintf("body: %q", strings.Repeat("x", maxBody+1))), "too long"},
		{ActionsBot, CanReview, fmt.Sprintf(`resolveReviewThread(input: {threadId: %q}) { clientMutationId }`, thread), "by integration"},
	} {
		if got := send(t, options(s, tc.login, tc.access), "%s", tc.mutation); !strings.Contains(got, tc.want) {
			t.Errorf("%.80s as %s: error %q, want %q", tc.mutation, tc.login, got, tc.want)
		}
	}
	if got := len(pr.Reviews()); got != 2 {
		t.Errorf("refusals left %d reviews, want the 2 from before", got)
	}
}

func TestTheAliasThatExceedsTheResourceLimitStillWrites(t *testing.T) {
	s, pr := twoHunks(t)
	thread := pr.StartThread("other", Place{Path: "a.txt", Line: 5}, "hm")
	var replies string
	for i := range 30 {
		replies += fmt.Sprintf(`r%d: addPullRequestReviewThreadReply(input: {pullRequestReviewThreadId: %q, body: "x"}) { comment { id } }`, i, thread)
	}
	failure := send(t, options(s, "reviewer", CanResolve), "%s", replies)
	if got := len(pr.Threads()[0].Comments) - 1; got != 15 || !strings.Contains(failure, "(r14)") {
		t.Errorf("%d replies and error %q, want 15 and a failure of r14", got, failure)
	}
}

func TestThreadsFollowAPushOrBecomeOutdated(t *testing.T) {
	_, pr := twoHunks(t)
	pr.StartThread("other", Place{Path: "a.txt", Line: 5}, "rewritten")
	pr.StartThread("other", Place{Path: "a.txt", StartLine: 29, Line: 30}, "moved")
	pr.ForcePush("Again", Files{"a.txt": "top\n" + numbered(1, 4) + "FIVE\n" + numbered(6, 29) + "thirty\n" + numbered(31, 40)})
	threads := pr.Threads()
	if !threads[0].Outdated || threads[1].StartLine != 30 || threads[1].Line != 31 {
		t.Errorf("threads = %+v", threads)
	}
}
