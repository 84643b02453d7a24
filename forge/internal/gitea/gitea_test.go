package gitea

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// These tests are of what the real server cannot readily be made to show.
func serving(t *testing.T, handler http.HandlerFunc) *Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := Open(host.Site{Kind: model.Gitea, Host: server.Listener.Addr().String(), PlainHTTP: true, Token: "token", Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	return client.(*Client)
}

func TestAListIsReadPastAnEmptyPage(t *testing.T) {
	c := serving(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Total-Count", "5")
		fmt.Fprint(w, cmp.Or(map[string]string{"1": "[1]", "3": "[5]"}[r.FormValue("page")], "[]"))
	})
	if got, err := list[int](t.Context(), c, "reviews"); err != nil || !slices.Equal(got, []int{1, 5}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestResolvingIsFoundInTheServersDescription(t *testing.T) {
	const described = `{"paths": {"/repos/{owner}/{repo}/pulls/comments/{id}/resolve": {}}}`
	for _, tc := range []struct {
		version, description string
		lacks                bool
	}{{"1.25.5", described, true}, {"1.26.0", described, false}, {"13.0.1+gitea-1.22.0", "{}", true}, {"1.26.0", "", true}} {
		c := serving(t, func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.URL.Path == "/api/v1/version":
				fmt.Fprintf(w, `{"version": %q}`, tc.version)
			case r.URL.Path == "/swagger.v1.json" && tc.description != "":
				fmt.Fprint(w, tc.description)
			default:
				http.NotFound(w, r)
			}
		})
		if lacks, err := c.lacksResolving(t.Context()); lacks != tc.lacks || err != nil {
			t.Errorf("%+v: got %v, %v", tc, lacks, err)
		}
	}
}

func TestCommentsOnOneLineMakeThreadsByWhatTheyAreOf(t *testing.T) {
	finding := func(uid string) string {
		f := model.Finding{UID: uid, Source: model.FromHuman, Tracking: model.Tracking{Status: model.New, Anchor: model.Anchor{Side: model.Right}}}
		return post.Writer{}.Finding(f, true).Text
	}
	talk := conversation{reviews: []sdk.PullReview{{ID: 1, CommitID: "old"}, {ID: 3, CommitID: "new"}}}
	for i, c := range []struct {
		review     int64
		code, body string
	}{
		{1, "+a", finding("one")},
		{1, "+a", finding("two")},
		{1, "", "from the browser"},
		{2, "+a", "through the API"},
		{3, "+b", "on other code"},
		{4, "+b", post.Writer{}.ReplyTo(model.Action{UID: "reply"}, "https://proxy.example/#issuecomment-0").Text},
	} {
		talk.inReviews = append(talk.inReviews, &sdk.PullReviewComment{
			ID: int64(i), HTMLURL: fmt.Sprint("/#issuecomment-", i), ReviewID: c.review, LineNum: 7, DiffHunk: "@@\n" + c.code, Body: c.body,
		})
	}
	describe := func(t model.Thread) string { return fmt.Sprintf("%d on line %d", len(t.Comments), t.Line) }
	if got := host.Convert(talk.threads("new"), describe); !slices.Equal(got, []string{"2 on line 0", "3 on line 0", "1 on line 7"}) {
		t.Errorf("the threads have %q", got)
	}
}
