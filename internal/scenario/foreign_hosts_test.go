package scenario

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakeazure"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegitlab"
	"github.com/gh-grippy/gh-grippy/internal/testkit/terminal"
)

const (
	slyModule = "-" + hidden + "$(touch owned)/m.py"
	// slyCode defines a name and uses it, for the views that look around.
	slyCode = "def greet(one='" + sly + "'):\n    return one  # " + sly + "\n\n\ngreet('" + sly + "')\n"
	// slyRemark is also a suggestion, a quick action and a bot's HTML.
	slyRemark = sly + "\n/close\n<details><summary>" + sly + "</summary>&#27;[8mHID</details>\n\n```suggestion\n" + sly + "\n```"
)

func slyFiles(t *testing.T) map[string]string {
	if runtime.GOOS == "windows" {
		t.Skip("a file cannot have such a name there")
	}
	return map[string]string{slyModule: slyCode, "n.ipynb": `{"cells": [{"cell_type": ` + string(asJSON(t, sly)) + `, "source": ` + string(asJSON(t, sly)) + "}]}\n"}
}

// printsInertly runs commands on a terminal. Some of them refuse, in words that quote the host.
func printsInertly(t *testing.T, u user, commands ...[]string) {
	t.Helper()
	for _, args := range commands {
		term := u.Open(args...)
		term.Exit()
		wantInert(t, strings.Join(args, " "), term.Output())
		wantText(t, term.Output(), "HID")
	}
}

type slyView struct{ keys, shows string }

func showsInertly(t *testing.T, term *terminal.Terminal, views ...slyView) {
	t.Helper()
	for _, view := range views {
		screen := term.Press(strings.Fields(view.keys)...).Sees(view.shows, "mHID").Screen()
		if strings.Count(screen, "HID") != strings.Count(screen, "mHID") {
			t.Errorf("after %q a sequence was obeyed:\n%s", view.keys, screen)
		}
	}
	wantInert(t, "the workbench", term.Output())
	term.Kill()
}

// standingViews are those that show what a host says of a pull request.
func standingViews() []slyView {
	return []slyView{
		{"I", "[Description]"}, {"tab", "[Checks"}, {"tab", "[Commits"}, {"tab", "[Comments"},
		{"esc %", "log of"}, {"esc J", "╭ Merge"}, {"esc #", "Feedback on"},
	}
}

// staysTextOnAHost follows a pull request through the commands, the workbench and a submit.
func staysTextOnAHost(t *testing.T, u user, url string) {
	t.Helper()
	printsInertly(t, u, []string{"status", url}, []string{"feedback", url}, []string{"brief", url, "--threads", "--checks"})
	u.Run("add", url, "--as", "claude", "--path", slyModule, "--line", "2", "--title", sly, "--body", slyRemark, "--suggest", "/close")
	for _, f := range u.List(url) {
		if f.Source == "agent" {
			u.Run("accept", f.ID)
		}
	}
	showsInertly(t, u.Open(url).Sees("pending", "greet").Loses("loading"), standingViews()...)
	u.Run("submit", url, "--yes")
}

func wantPostedInert(t *testing.T, posted string) {
	t.Helper()
	wantInert(t, "the host", posted)
	wantText(t, posted, `\<img src=x> `+"`@everyone`")
}

func TestOtherPeoplesTextStaysTextOnGitLab(t *testing.T) {
	t.Parallel()
	files := slyFiles(t)
	s := fakegitlab.New(t)
	mr := s.Project("acme/shop", fakegitlab.Files{"README": "shop\n"}).Propose(fakegitlab.Proposal{
		Author: "author", Title: sly, Body: slyRemark, Branch: slyBranch, Labels: []string{sly}, Closes: []string{sly}, Files: files,
	})
	mr.Push(sly, fakegitlab.Files{"README": sly + "\n"})
	mr.StartThread("other", fakegitlab.Place{Path: slyModule, Line: 1}, slyRemark)
	mr.Comment("other", slyRemark)
	mr.SetJob(fakegitlab.Job{Name: sly, Status: "failed", Log: "log of \x1b]0;owned\a\u202e"})
	mr.RequestReview("reviewer")
	earlier := len(mr.Discussions())
	ran := len(mr.QuickActions())

	u := onGitLab(newUser(t), s, "reviewer")
	printsInertly(t, u, []string{"inbox", "--json"})
	staysTextOnAHost(t, u, mr.URL())
	var posted strings.Builder
	for _, d := range mr.Discussions()[earlier:] {
		posted.WriteString(d.Notes[0].Body)
	}
	wantPostedInert(t, posted.String())
	if actions := mr.QuickActions()[ran:]; len(actions) > 0 {
		t.Errorf("GitLab ran %q", actions)
	}
}

func TestOtherPeoplesTextStaysTextOnAzureDevOps(t *testing.T) {
	t.Parallel()
	files := slyFiles(t)
	s := fakeazure.New(t)
	pr := s.Repository("Web Shop", "cart", fakeazure.Files{"README": "shop\n"}).Open(sly, sly, files)
	pr.Edit(func(d *fakeazure.Details) {
		d.Description = slyRemark
		d.Labels = []string{sly}
	})
	pr.Push(sly, fakeazure.Files{"README": sly + "\n"})
	pr.StartThread(sly, fakeazure.Place{Path: slyModule, Line: 1}, slyRemark)
	pr.StartThread(sly, fakeazure.Place{}, slyRemark)
	pr.Vote(sly+"2", -10)
	pr.SetBuild(fakeazure.Build{Name: sly, Status: "rejected", Log: "log of \x1b]0;owned\a\u202e", Path: slyModule, Line: 5, Error: sly})
	earlier := len(pr.Threads())

	u := newUser(t).With("WORK_TOKEN=" + s.Token("reviewer", fakeazure.CanContribute))
	u.Configure("hosts: [{url: " + s.URL + ", kind: azure, token_env: WORK_TOKEN}]\n")
	staysTextOnAHost(t, u, pr.URL())
	printsInertly(t, u, []string{"merge", pr.URL(), "--squash", "--yes"})
	var posted strings.Builder
	for _, thread := range pr.Threads()[earlier:] {
		posted.WriteString(thread.Comments[0].Body)
	}
	wantPostedInert(t, posted.String())
}

func TestOtherPeoplesTextStaysTextWhenLookingAroundAndOverMCP(t *testing.T) {
	t.Parallel()
	files := slyFiles(t)
	gh := fakegithub.New(t)
	const moved = "def total(prices):\n    result = 0\n    for price in prices:\n        result += price.amount\n    log(result, prices)\n    return result\n"
	repo := gh.Repository("acme/shop", fakegithub.Files{"README": "shop\n", "old.py": "import os\n" + moved})
	files["old.py"] = "import os\n"
	files[slyModule] += moved
	pr := repo.Propose(fakegithub.Proposal{Author: "author", Title: sly, Body: slyRemark, Branch: slyBranch, Files: files})
	repo.Propose(fakegithub.Proposal{Author: "author", Title: sly, Base: slyBranch, Files: fakegithub.Files{"above": "x\n"}})
	commit := pr.Push(sly, fakegithub.Files{"README": sly + "\n"})
	repo.Configure(fakegithub.Settings{RequiredChecks: []string{sly}})
	pr.Label(sly)
	pr.LinkIssue(7, sly)
	pr.StartThread("other", fakegithub.Place{Path: slyModule, Line: 1}, slyRemark)
	pr.Comment("other", slyRemark)
	pr.SetCheck(fakegithub.Check{Name: sly, State: "FAILURE", Title: sly, Log: "log of \x1b]0;owned\a\u202e"})
	pr.RequestReview("reviewer")
	u := newUser(t).In(repo.Clone()).With(gh.Env("reviewer")...)
	u.Run("sync", "1")
	id := u.List("1").One(t, "HID").ID

	c := connectMCP(t, u, "--as", "claude")
	listed, err := c.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	values := arguments{
		"target": "1", "id": id, "path": slyModule, "line": 2, "name": "greet", "word": "greet", "commit": commit,
		"title": sly, "body": slyRemark, "threads": true, "checks": true,
	}
	for _, tool := range listed.Tools {
		if tool.Name != "await_review" {
			text := c.call(tool.Name, argumentsFor(tool, values))
			wantInert(t, tool.Name, text)
			wantText(t, text, "HID")
		}
	}
	for _, command := range []string{"show " + id, "show " + id + " --json", "list 1 --json", "feedback 1 --json", "find 1 --name greet"} {
		wantInert(t, "an agent's "+command, u.With("GRIPPY_AS=claude").Run(strings.Fields(command)...).Stdout)
	}
	refusal, _ := c.try("show_finding", arguments{"id": sly})
	wantInert(t, "a refusal", refusal)

	printsInertly(t, u, []string{"status", "1"}, []string{"feedback", "1"}, []string{"show", id}, []string{"find", "1", "--name", "greet"},
		[]string{"merge", "1", "--squash", "--yes"}, []string{"rerun", "1", "--check", "none"})
	wantInert(t, "checkout", u.Run("checkout", "1").Stderr)
	views := append(standingViews(),
		slyView{"esc @", "Functions and types"}, slyView{"esc ctrl+o", "4/4"}, slyView{"enter", "Diff › m.py"},
		slyView{"q ctrl+g g r e e t enter", "greet · 2 lines"}, slyView{"q *", "greet · 1 use"},
		slyView{"q ctrl+p n . i p enter", "# %% [␛"}, slyView{"ctrl+p o l d enter", "moved to -␛"}, slyView{"~", "╭ Inbox"},
	)
	showsInertly(t, u.Open("1").Sees("greet").Loses("loading").Press("}"), views...)
	if made, _ := filepath.Glob(filepath.Join(u.Dir, "owned*")); made != nil {
		t.Errorf("a name was run as a command or an option, and made %q", made)
	}
}
