package realgitea

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/model"
)

// A PullRequest is the author's, from the branch "work" into "main" of a public
// repository to which the reviewer may write.
type PullRequest struct {
	Ref model.PullRequestRef
	// Work is the author's clone, on that branch.
	Work *gitrepo.Repo
	s    *Server
}

// Open makes a repository with some files, and a pull request that writes others.
func (s *Server) Open(t testing.TB, before, after map[string]string) *PullRequest {
	t.Helper()
	name := fmt.Sprint("shop", s.repositories.Add(1))
	repo := model.Repository{Host: s.Address, Owner: "author", Name: name, Kind: model.Gitea, PlainHTTP: true}
	p := &PullRequest{Ref: model.PullRequestRef{Repository: repo}, Work: gitrepo.New(t), s: s}
	s.Call(t, s.owner, http.MethodPost, "user/repos", map[string]any{"name": name, "default_branch": "main"}, nil)
	p.Call(t, http.MethodPut, "collaborators/reviewer", map[string]any{"permission": "write"}, nil)
	p.Commit(before)
	p.Work.Branch("work")
	p.Commit(after)
	p.push("main", "work")
	await(t, "the branches", func() bool {
		var branches []any
		p.Call(t, http.MethodGet, "branches", nil, &branches)
		return len(branches) == 2
	})
	p.open(t)
	return p
}

func (p *PullRequest) open(t testing.TB) {
	t.Helper()
	var made struct{ Number int }
	p.Call(t, http.MethodPost, "pulls", map[string]any{"base": "main", "head": "work", "title": "Pay", "body": "It pays."}, &made)
	p.Ref.Number = made.Number
}

// Replace closes the pull request and opens another like it, which is quicker than Open.
func (p *PullRequest) Replace(t testing.TB) {
	t.Helper()
	p.Call(t, http.MethodPatch, p.Path(""), map[string]any{"state": "closed"}, nil)
	p.open(t)
}

// Path is that of the pull request in its repository's API, and what follows.
func (p *PullRequest) Path(rest string) string { return fmt.Sprint("pulls/", p.Ref.Number, rest) }

// Call is Server.Call as the author, with a path below the repository's.
func (p *PullRequest) Call(t testing.TB, method, path string, body, reply any) {
	t.Helper()
	p.s.Call(t, p.s.owner, method, "repos/"+p.Ref.Repository.String()+"/"+path, body, reply)
}

// Commit writes files in the author's clone, and commits all that has changed there.
func (p *PullRequest) Commit(files map[string]string) {
	for name, content := range files {
		p.Work.Write(name, content)
	}
	p.Work.Commit("Work")
}

func (p *PullRequest) push(branches ...string) {
	remote := fmt.Sprintf("http://author:%s@%s/%s.git", p.s.owner, p.s.Address, p.Ref.Repository)
	cmd := p.Work.Command(append([]string{"push", "--quiet", "--force", remote}, branches...)...)
	cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=http", "no_proxy=127.0.0.1")
	if out, err := cmd.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("git push: %v\n%s", err, out))
	}
}

// Push forces both branches to what the author's clone has. It does not wait for what
// Gitea does afterwards, and nor do users.
func (p *PullRequest) Push() { p.push("main", "work") }

// A Browser is someone signed in to the web pages, for what the API cannot do.
type Browser struct {
	t      testing.TB
	p      *PullRequest
	client *http.Client
}

// Browser signs a user in.
func (p *PullRequest) Browser(t testing.TB, login string) Browser {
	jar, err := cookiejar.New(nil)
	must(t, err)
	b := Browser{t, p, &http.Client{Jar: jar}}
	b.post(p.s.URL()+"/user/login", url.Values{"user_name": {login}, "password": {password}})
	return b
}

func (b Browser) post(address string, form url.Values) {
	b.t.Helper()
	page, err := http.NewRequestWithContext(b.t.Context(), http.MethodGet, b.p.Ref.Repository.URL(), nil)
	must(b.t, err)
	_, rest, _ := strings.Cut(string(send(b.t, b.client, page)), "csrfToken: '")
	token, _, _ := strings.Cut(rest, "'")
	form.Set("_csrf", token)
	request, err := http.NewRequestWithContext(b.t.Context(), http.MethodPost, address, strings.NewReader(form.Encode()))
	must(b.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	send(b.t, b.client, request)
}

func (b Browser) comment(path string, line int, body string, form url.Values) {
	b.t.Helper()
	maps.Copy(form, url.Values{
		"origin": {"diff"}, "side": {"proposed"}, "path": {path}, "line": {strconv.Itoa(line)}, "content": {body},
		"latest_commit_id": {b.p.Work.Head()},
	})
	b.post(b.p.Ref.URL()+"/files/reviews/comments", form)
}

// Draft adds a comment to the user's pending review.
func (b Browser) Draft(path string, line int, body string) { b.comment(path, line, body, url.Values{}) }

// Reply answers the thread that a comment opens.
func (b Browser) Reply(to Comment, body string) {
	b.comment(to.Path, to.Position, body, url.Values{"reply": {strconv.Itoa(to.Review)}, "single_review": {"true"}})
}

// Resolve resolves the thread that a comment opens.
func (b Browser) Resolve(c Comment) {
	form := url.Values{"origin": {"timeline"}, "action": {"Resolve"}, "comment_id": {strconv.Itoa(c.ID)}}
	b.post(b.p.Ref.Repository.URL()+"/issues/resolve_conversation", form)
}

// A Comment is one on a line, or with no Path on the whole pull request.
type Comment struct {
	ID, Position int
	Review       int `json:"pull_request_review_id"`
	Path, Body   string
}

// Comments lists those that the author can see, without the product's help.
func (p *PullRequest) Comments(t testing.TB) (all []Comment) {
	t.Helper()
	var timeline []struct {
		Comment
		Type     string
		ReviewID int `json:"review_id"`
	}
	p.Call(t, http.MethodGet, fmt.Sprint("issues/", p.Ref.Number, "/timeline"), nil, &timeline)
	for _, event := range timeline {
		var inReview []Comment
		if event.Type == "review" {
			p.Call(t, http.MethodGet, p.Path(fmt.Sprint("/reviews/", event.ReviewID, "/comments")), nil, &inReview)
		}
		if event.Type == "review" || event.Type == "comment" {
			all = slices.Concat(all, []Comment{event.Comment}, inReview)
		}
	}
	return all
}
