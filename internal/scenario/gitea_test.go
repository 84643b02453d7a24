package scenario

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/realgitea"
)

// A giteaReview is a longReview's counterpart on the real Gitea.
type giteaReview struct {
	user
	gitea *realgitea.Server
	pr    *realgitea.PullRequest
	code  string
}

func onGitea(t *testing.T, gitea *realgitea.Server, token string) user {
	u := newUser(t).With("SHOP_TOKEN="+token, "GIT_ALLOW_PROTOCOL=file:http")
	u.Configure(fmt.Sprintf("hosts: [{url: %s, kind: gitea, token_env: SHOP_TOKEN}]\n", gitea.URL()))
	return u
}

func newGiteaReview(t *testing.T, gitea *realgitea.Server) *giteaReview {
	t.Parallel()
	pr := gitea.Open(t, map[string]string{"README": "shop\n"}, map[string]string{"shop.go": shopCode})
	return &giteaReview{onGitea(t, gitea, gitea.Reviewer), gitea, pr, shopCode}
}

// on runs a command on the pull request.
func (r *giteaReview) on(command string, args ...string) outcome {
	r.t.Helper()
	return r.Try(append([]string{command, r.pr.Ref.URL()}, args...)...)
}

func (r *giteaReview) commit(pairs ...string) {
	r.code = strings.NewReplacer(pairs...).Replace(r.code)
	r.pr.Commit(map[string]string{"shop.go": r.code})
}

func (r *giteaReview) inClone() {
	dir := filepath.Join(r.Home, "clone")
	r.Finish(r.Program("git", "clone", "--quiet", r.pr.Ref.Repository.URL()+".git", dir)).Exits(0)
	r.user = r.In(dir)
}

func (r *giteaReview) statuses(command string, round int, want map[string]string) findings {
	r.t.Helper()
	return wantStatuses(r.t, r.on(command, "--json").Exits(0), round, want)
}

// comment finds the one comment or review that says something, apart from the summary.
func (r *giteaReview) comment(text string) realgitea.Comment {
	r.t.Helper()
	found := slices.DeleteFunc(r.pr.Comments(r.t), func(c realgitea.Comment) bool {
		return !strings.Contains(c.Body, text) || strings.Contains(c.Body, "gh-grippy:v1 summary")
	})
	if len(found) != 1 {
		r.t.Fatalf("%d comments say %q, want one", len(found), text)
	}
	return found[0]
}

func TestRealGitea(t *testing.T) {
	gitea := realgitea.Start(t)
	for name, story := range map[string]func(*giteaReview){
		"five rounds":               (*giteaReview).fiveRounds,
		"what it lacks":             (*giteaReview).whatItLacks,
		"from a request to a merge": (*giteaReview).fromRequestToMerge,
		"a browser's draft":         (*giteaReview).browserDraft,
		"signing in":                (*giteaReview).signingIn,
		"other people's text":       (*giteaReview).foreignText,
	} {
		t.Run(name, func(t *testing.T) { story(newGiteaReview(t, gitea)) })
	}
}

func (r *giteaReview) fiveRounds() {
	t := r.t
	r.user = r.With(shopModel(t.(*testing.T)).Env()...)
	want := map[string]string{"Nil response": "new", "SQL injection": "new", "Division by zero": "new", "Blocks the caller": "new", "Needless formatting": "new"}
	found := r.statuses("review", 1, want)
	for _, f := range found {
		r.Run("accept", f.ID)
		want[f.Title] = "persists"
	}
	r.Run("reject", found.One(t, "Needless formatting").ID)
	r.on("submit", "--yes", "--request-changes").Exits(0).Says("a request for changes with 4 comments")

	// An unrelated push moves every line, and Gitea's comments stay where they were.
	r.commit("package shop\n", "// Package shop sells.\npackage shop\n\nconst retryDelay = 5\n")
	r.pr.Push()
	if f := r.statuses("review", 2, want).One(t, "SQL injection"); f.Line != 13 {
		t.Errorf("the finding is now %+v", f)
	}
	r.on("submit", "--yes").Exits(0)
	wantText(t, r.comment("SQL injection").Body, "PERSISTS (round 2)")

	// A fix, a deletion and an objection, seen from a clone.
	r.inClone()
	r.commit("defer resp.Body.Close()", guardedClose, "\ttime.Sleep(retryDelay * 1000)\n", "")
	r.pr.Push()
	r.pr.Browser(t, "author").Reply(r.comment("Division by zero"), "Callers never pass zero.")
	maps.Copy(want, map[string]string{"Nil response": "addressed", "Blocks the caller": "obsolete", "Division by zero": "disputed"})
	found = r.statuses("review", 3, want)
	r.Run("reply", found.One(t, "Nil response").ID)
	r.on("submit", "--yes").Exits(0).Says("resolve the thread in the browser")
	wantText(t, r.comment("Nil response").Body, "RESOLVED")
	r.on("submit", "--yes").Exits(0).Says("Nothing to send")
	r.pr.Browser(t, "author").Resolve(r.comment("Nil response"))

	// A force-push onto a newer base, with a new defect.
	r.pr.Work.Checkout("main")
	r.pr.Commit(map[string]string{"LICENSE": "Free.\n"})
	r.pr.Work.Git("checkout", "--quiet", "-B", "work")
	r.commit("func Label(", "func Clean(path string) {\n\tos.Remove(path)\n}\n\nfunc Label(")
	r.pr.Push()
	r.user = r.In(r.Home)
	r.on("sync").Exits(0).Says("History was rewritten")
	r.on("diff", "--since-review", "--jq", "[.files[] | [.additions, .deletions]]").Exits(0).Prints("[[4,0]]")
	want["Unchecked removal"] = "new"
	r.Run("accept", r.statuses("review", 4, want).One(t, "Unchecked removal").ID)
	r.on("submit", "--yes").Exits(0)

	// The last round is on a machine that knows nothing, not even the rejection.
	r.pr.Commit(map[string]string{"README": "A shop.\n"})
	r.pr.Push()
	r.user = r.With("XDG_DATA_HOME=" + t.TempDir())
	delete(want, "Needless formatting")
	want["Unchecked removal"] = "persists"
	r.statuses("sync", 5, want)
	r.on("sync", "--jq", "[.rounds[].score]").Exits(0).Prints("[80,80,90,85,null]")
	r.on("review").Exits(0)
	r.on("submit", "--yes", "--approve").Exits(0)

	var kinds []string
	for _, c := range r.pr.Comments(t) {
		_, marker, _ := strings.Cut(c.Body, "gh-grippy:v1 ")
		kind, _, _ := strings.Cut(marker, " ")
		kinds = append(kinds, cmp.Or(kind, "theirs"))
	}
	slices.Sort(kinds)
	if got := strings.Join(kinds, " "); got != "finding finding finding finding finding reply review review review review summary theirs" {
		t.Errorf("Gitea has: %s", got)
	}
	wantText(t, r.comment("SQL injection").Body, "PERSISTS (round 5)")
}

func (r *giteaReview) add(args ...string) string {
	r.t.Helper()
	return strings.TrimSpace(r.on("add", append([]string{"--path", "shop.go", "--jq", ".id"}, args...)...).Exits(0).Stdout)
}

func (r *giteaReview) whatItLacks() {
	r.add("--start-line", "4", "--line", "5", "--body", "A range.", "--suggest", "send()")
	same := r.add("--line", "5", "--body", "The same line.")
	file := r.add("--body", "The file.")
	r.on("submit", "--dry-run").Exits(0).Says("no comments on a range", "no comments on a whole file", "plain code")
	r.on("submit", "--yes").Exits(0)
	if c := r.comment("A range."); c.Position != 5 || !strings.Contains(c.Body, "shop.go:4-5") || strings.Contains(c.Body, "```suggestion") {
		r.t.Errorf("the range went as %+v", c)
	}

	// The list of reviews keeps a body's old text, which must not be rewritten for ever.
	r.Run("edit", file, "--body", "The whole file.")
	r.Run("reply", same, "--body", "And more.")
	r.Run("resolve", same)
	r.on("submit", "--yes").Exits(0).Says("links the one it answers", "in the browser")
	r.on("submit", "--yes").Exits(0).Says("Nothing to send")
	r.comment("The whole file.")
	wantText(r.t, r.comment("And more.").Body, fmt.Sprint("#issuecomment-", r.comment("The same line.").ID))

	// More comments than any page holds, and then a machine that knows nothing.
	for n := range 55 {
		r.pr.Call(r.t, "POST", fmt.Sprint("issues/", r.pr.Ref.Number, "/comments"), map[string]string{"body": fmt.Sprint("Chat ", n)}, nil)
	}
	for n := range 5 {
		r.pr.Call(r.t, "POST", r.pr.Path("/reviews"), map[string]string{"event": "COMMENT", "body": fmt.Sprint("Note ", n)}, nil)
	}
	late := r.add("--body", "Late.")
	r.on("submit", "--yes").Exits(0)
	r.Run("edit", late, "--body", "Later.")
	r.on("submit", "--yes").Exits(0)
	r.user = r.With("XDG_DATA_HOME=" + r.t.TempDir())
	r.on("sync", "--jq", `[.findings[] | "\(.body) \(.start_line)-\(.line)"] | sort`).Exits(0).
		Prints(`["A range. 4-5","Later. null-null","The same line. null-5","The whole file. null-null"]`)
}

func (r *giteaReview) fromRequestToMerge() {
	author := onGitea(r.t.(*testing.T), r.gitea, r.gitea.Author)
	group := fmt.Sprintf(`.[] | select(.url == %q) | .group`, r.pr.Ref.URL())
	r.pr.Call(r.t, "POST", "branch_protections", map[string]any{
		"rule_name": "main", "required_approvals": 1, "enable_push": true, "enable_status_check": true, "status_check_contexts": []string{"ci*"},
	}, nil)
	r.pr.Call(r.t, "POST", r.pr.Path("/requested_reviewers"), map[string]any{"reviewers": []string{"reviewer"}}, nil)
	r.Run("inbox", "--jq", group).Prints("review_requested")

	// A merge of the base, a rename and a name that needs escaping, read with no clone.
	r.pr.Work.Checkout("main")
	r.pr.Commit(map[string]string{"LICENSE": "Free.\n"})
	r.pr.Work.Checkout("work").Git("merge", "--quiet", "--no-edit", "main")
	r.pr.Work.Git("mv", "README", "READ ME#1")
	r.pr.Commit(map[string]string{"page.html": "<!DOCTYPE html>\r\n", "logo": "\x00\x01"})
	r.pr.Push()
	r.on("diff", "--jq", `[.files[] | "\(.path) \(.status)"] | sort`).Exits(0).Prints(`["READ ME#1 renamed","logo added","page.html added","shop.go added"]`)

	check := func(state string) {
		r.pr.Call(r.t, "POST", "statuses/"+r.pr.Work.Head(), map[string]string{"context": "ci / test", "state": state}, nil)
	}
	check("failure")
	r.on("status", "--jq", "[.decision, .checks, .mergeable]").Exits(0).Prints(`["review_required",[{"name":"ci / test","required":true,"state":"failed"}],true]`)
	r.on("submit", "--yes", "--request-changes").Exits(0)
	r.Run("inbox", "--jq", group).Prints("waiting")
	author.Run("inbox", "--jq", group).Prints("needs_work")
	author.Try("submit", r.pr.Ref.URL(), "--yes", "--approve").Exits(1).Says("Gitea does not let you approve")

	r.inClone()
	number := strconv.Itoa(r.pr.Ref.Number)
	worktree := strings.TrimSpace(r.Run("checkout", number, "--jq", ".path").Stdout)
	r.Finish(r.Program("git", "-C", worktree, "rev-parse", "HEAD")).Prints(r.pr.Work.Head())
	r.Finish(r.Program("git", "checkout", "--quiet", "work")).Exits(0)
	r.Run("submit", "--yes", "--approve")
	r.Try("merge", number, "--squash", "--yes").Exits(1)
	check("success")
	r.Run("merge", number, "--squash", "--yes")
	r.Run("status", number, "--jq", ".state").Prints("merged")
	r.user = r.In(r.Home).With("XDG_DATA_HOME=" + r.t.TempDir())
	r.on("diff", "--jq", ".files | length").Exits(0).Prints("4")
}

func (r *giteaReview) browserDraft() {
	r.pr.Browser(r.t, "reviewer").Draft("shop.go", 3, "Half a thought.")
	r.add("--line", "5", "--body", "From here.")
	r.on("submit", "--yes").Exits(1).Says("written in the browser")
	if public := r.pr.Comments(r.t); len(public) > 0 {
		r.t.Fatalf("the author sees %+v", public)
	}
	r.on("submit", "--yes", "--browser-draft", "include").Exits(0)
	r.comment("Half a thought.")
	r.comment("From here.")
}

func (r *giteaReview) signingIn() {
	address := r.pr.Ref.URL()
	r.With("SHOP_TOKEN=expired").Try("sync", address).Exits(4).Says("set SHOP_TOKEN")
	r.With("SHOP_TOKEN=").Try("sync", address).Exits(4).Says("set SHOP_TOKEN")
	reader := r.With("SHOP_TOKEN=" + r.gitea.Token(r.t, "reviewer", "read:repository", "read:issue", "read:user"))
	reader.Run("add", address, "--path", "shop.go", "--line", "5", "--body", "Read only.")
	reader.Try("submit", address, "--yes").Exits(1).Says("cannot write").Prints("Read only.")

	r.Configure("")
	r.on("sync").Exits(1).Says(fmt.Sprintf("hosts: [{url: %s, kind: gitea}]", r.gitea.URL()))
	r.Configure(fmt.Sprintf("hosts: [{url: %s, kind: gitea}]\n", r.gitea.URL()))
	r.With("GITEA_TOKEN="+r.gitea.Reviewer).Try("sync", address).Exits(4).Says("tea login add")
	writeFile(r.t, filepath.Join(r.Home, "config", "tea", "config.yml"), fmt.Sprintf(
		"\ufefflogins:\r\n- {url: 'https://%s', token: wrong, default: true}\r\n- {url: '%s/', token: %s}\r\n", r.gitea.Address, r.gitea.URL(), r.gitea.Reviewer))
	r.on("submit", "--yes").Exits(0)
	r.comment("Read only.")
}

func (r *giteaReview) foreignText() {
	t := r.t.(*testing.T)
	files := slyFiles(t)
	r.pr = r.gitea.Open(t, map[string]string{"README": "shop\n"}, files)
	r.pr.Call(t, "PATCH", r.pr.Path(""), map[string]string{"title": sly, "body": slyRemark}, nil)
	r.pr.Call(t, "POST", fmt.Sprint("issues/", r.pr.Ref.Number, "/comments"), map[string]string{"body": slyRemark}, nil)
	r.pr.Call(t, "POST", r.pr.Path("/reviews"), map[string]any{
		"event": "COMMENT", "body": slyRemark, "comments": []any{map[string]any{"path": slyModule, "new_position": 1, "body": slyRemark}},
	}, nil)
	r.pr.Call(t, "POST", "statuses/"+r.pr.Work.Head(), map[string]string{"context": sly, "state": "failure", "description": "log of " + sly}, nil)
	staysTextOnAHost(t, r.user, r.pr.Ref.URL())
	wantPostedInert(t, r.comment("gh-grippy:v1 finding").Body)
}
