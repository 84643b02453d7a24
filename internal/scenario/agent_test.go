package scenario

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/internal/testkit/tmuxserver"
)

type briefJSON struct {
	Branch string
	Items  []struct {
		ID, Verb, Workflow, Intent string
		Anchor                     struct {
			Line    int
			Snippet string
		}
	}
	Groups []struct {
		Title, Reason string
		Items         []string
	}
}

// withAgent gives the user an agent that is a shell script, and keeps what it
// was handed in the file that it returns.
func withAgent(u user, script string) (agent user, received func() string) {
	u.t.Helper()
	if runtime.GOOS == "windows" {
		u.t.Skip("the agent is a shell script")
	}
	path, kept := filepath.Join(u.Home, "agent.sh"), filepath.Join(u.Home, "received")
	writeFile(u.t, path, `cat "$@" >"$HOME/received"`+"\n"+script)
	return u.With("GRIPPY_AGENT_COMMAND=sh " + path), func() string {
		text, _ := os.ReadFile(kept)
		return string(text)
	}
}

func TestMarksGoToTheAgentAndTheNextRoundShowsWhatBecameOfThem(t *testing.T) {
	t.Parallel()
	repo := shopBranch(t)
	u, received := withAgent(newUser(t).In(repo.Path("pay")), `
grep -v retrying pay/retry.go >new && mv new pay/retry.go
printf 'stops:\n  - {path: pay/retry.go, quote: return err, why: The log line is gone.}\n' >.grippy-tour.yml`)
	u.Try("dispatch", "--yes").Exits(1).Says("nothing to dispatch")
	noisy := u.Add("pay/retry.go", 6, "Too noisy #remove $(touch ran)")
	untested := u.Add("pay/retry.go", 7, "Cover the failure", "--verb", "🧪")

	repo.Write("pay/retry.go", "// Package pay pays.\n"+retryOnFeature)
	item := decode[briefJSON](u.Run("brief", "--json")).Items[0]
	if item.ID != noisy.ID || item.Workflow != "remove" || item.Anchor.Line != 7 || item.Anchor.Snippet != "\tlog(\"retrying\")" {
		t.Errorf("first item: %+v", item)
	}

	u.Try("dispatch").Exits(1).Says("--yes")
	shown := u.Run("dispatch", "--dry-run").Stdout
	if received() != "" {
		t.Fatal("the agent ran before it was asked to")
	}
	u.Run("dispatch", "--yes").Says("Handed 2 items")
	if received() != shown || !strings.Contains(shown, "$(touch ran)") {
		t.Errorf("the agent got:\n%s\nthe user saw:\n%s", received(), shown)
	}

	u.Run("sync")
	if after := u.List(); after.One(t, noisy.ID).Status != "addressed" || after.One(t, untested.ID).Status == "new" {
		t.Errorf("after the agent's work: %+v", after)
	}
	u.Run("tour").Prints("From .grippy-tour.yml", "1. pay/retry.go:7", "The log line is gone.")
}

func TestASplitBriefIsCorrectedAndGoesOneGroupAtATime(t *testing.T) {
	t.Parallel()
	m := fakemodel.Start(t)
	u, received := withAgent(newUser(t).In(shopBranch(t).Dir).With(m.Env()...), "")
	u = u.With("GRIPPY_AGENT_COMMAND=sh " + filepath.Join(u.Home, "agent.sh") + " {file}")
	a, b, c := u.Add("pay/retry.go", 4, "alpha"), u.Add("pay/retry.go", 5, "beta"), u.Add("pay/retry.go", 6, "gamma")
	m.Script(fakemodel.JSON(map[string]any{"groups": []map[string]any{
		{"title": "Errors", "reason": "One code path.", "items": []string{a.ID, b.ID}},
		{"title": "Logging", "reason": "Independent.", "items": []string{c.ID}},
	}}))
	u.Run("brief", "--split").Prints("## Group 1: Errors", "One code path.")
	u.Run("brief", "--move", b.ID+"=2")

	u.With("GRIPPY_AGENT_COMMAND=false").Try("dispatch", "--yes").Exits(1).Says("review is unchanged")
	for _, want := range []string{"alpha", "beta gamma"} {
		u.Run("dispatch", "--yes")
		for _, word := range []string{"alpha", "beta", "gamma"} {
			if strings.Contains(received(), word) != strings.Contains(want, word) {
				t.Errorf("want only %s in:\n%s", want, received())
			}
		}
	}
	if groups := decode[briefJSON](u.Run("brief", "--join", "--json")).Groups; len(groups) != 1 {
		t.Errorf("joined: %+v", groups)
	}
}

func TestABriefIsTypedIntoTheAgentsPaneAndNeverAtAShell(t *testing.T) {
	t.Parallel()
	server := tmuxserver.Start(t)
	u := newUser(t).In(shopBranch(t).Dir)
	u.Add("pay/retry.go", 5, "resp may be nil")
	inTmux := u.With(server.Env()...)
	pane := server.Pane("sh")
	inTmux.Try("dispatch", "--yes", "--pane", pane).Exits(1).Says("prompt")
	inTmux.Try("dispatch", "--yes", "--pane", "%99").Exits(1).Says("list-panes")

	server.Run("send-keys", "-t", pane, "cat -n", "Enter")
	server.Runs(pane, "cat")
	inTmux.Run("dispatch", "--yes", "--pane", pane)
	server.Shows(pane, "resp may be nil")

	u.Add("pay/retry.go", 6, "second thought")
	u.Run("dispatch", "--yes")
	server.Shows(pane, "second thought")

	server.Run("send-keys", "-t", pane, "C-d")
	server.Runs(pane, "sh")
	u.Add("pay/retry.go", 7, "third thought")
	u.Try("dispatch", "--yes").Exits(1).Says("nothing was typed")
	if strings.Contains(server.Screen(pane), "third thought") {
		t.Error("the brief went to the shell")
	}
}

func TestAPullRequestsBriefNamesItsBranchAndTakesInThreadsAndChecks(t *testing.T) {
	t.Parallel()
	gh := fakegithub.New(t)
	pr := gh.Repository("acme/shop", fakegithub.Files{"pay/retry.go": retryOnMain}).Propose(fakegithub.Proposal{
		Author: "author", Title: "Retry", Branch: "retry", Files: fakegithub.Files{"pay/retry.go": retryOnFeature},
		Body: "```grippy-tour\nstops:\n  - {path: pay/retry.go, line: 5, why: Frees the connection., risk: A nil response.}\n```",
	})
	pr.StartThread("reviewer", fakegithub.Place{Path: "pay/retry.go", Line: 5}, "Can resp be nil?")
	pr.SetCheck(fakegithub.Check{Name: "unit", State: "FAILURE", Log: "panic: nil pointer"})
	u := newUser(t).With(gh.Env("author")...)

	u.Run("brief", pr.String()).Prints("nothing to do")
	u.Run("brief", pr.String(), "--threads", "--checks").Prints("branch `retry`", pr.URL(), "Can resp be nil?", "panic: nil pointer")
	u.Run("tour", pr.String()).Prints("description", "pay/retry.go:5", "Risk: A nil response.")
}

func TestAGeneratedTourSaysSoAndFollowsTheCode(t *testing.T) {
	t.Parallel()
	m, repo := fakemodel.Start(t), shopBranch(t)
	u := newUser(t).In(repo.Dir).With(m.Env()...)
	u.Run("tour").Says("--generate")
	stop := func(path string) map[string]any {
		return map[string]any{"path": path, "line": 2, "quote": "defer resp", "title": "Cleanup", "why": "Frees it.", "risk": "Nil."}
	}
	m.Script(fakemodel.JSON(map[string]any{"stops": []any{stop("invented.go"), stop("pay/retry.go")}}))
	u.Run("tour", "--generate").Prints("Generated by "+fakemodel.DefaultModel, "1. pay/retry.go:5  Cleanup")
	repo.Write("pay/retry.go", "\n"+retryOnFeature)
	u.Run("tour", "--jq", "[.generated, .stops[].line]").Prints("[true,6]")
}

func TestTheAuthorsLoopInTheWorkbench(t *testing.T) {
	t.Parallel()
	repo := shopBranch(t)
	repo.Write(".git/info/exclude", ".grippy-tour.yml\n").Write(".grippy-tour.yml", `stops:
  - {path: pay/retry.go, line: 5, title: Cleanup, why: Frees the connection., risk: A nil response.}
  - {path: pay/retry.go, line: 6, title: Logging, why: Helps support.}`)
	u, received := withAgent(newUser(t).In(repo.Dir), "")

	screen := u.Open("--no-model").Sees("left a tour")
	screen.Press("T").Sees("Risk: A nil response.").Press("enter", "V").Type("test").Press("enter").Sees("Marked: Add a test.")
	screen.Press(")").Sees("Helps support.").Press("D").Sees("Struck through.")
	screen.Press("B").Sees("pay/retry.go:5", "struck through", "for sh").Press("ctrl+s").Sees("Sent to sh.").Quit()

	wantText(t, received(), "test, `pay/retry.go:5`", "`pay/retry.go:6`", "delete those lines")
}
