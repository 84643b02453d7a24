package scenario

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/tmuxserver"
)

// watchThrough runs watch, with one step before each poll, and ends it at the
// poll after the last. A step may fail its poll.
func watchThrough(u user, github *fakegithub.Server, steps ...func() fakegithub.Failure) outcome {
	u.t.Helper()
	first := len(github.Requests())
	finished := make(chan struct{})
	github.Intercept(func(r fakegithub.Request) fakegithub.Fault {
		switch poll := r.Index - first; {
		case poll < len(steps):
			return fakegithub.Fault{Failure: steps[poll]()}
		case poll == len(steps):
			close(finished)
		}
		return fakegithub.Fault{Failure: fakegithub.Hang}
	})
	cmd := u.Command("watch", "--interval", "1s", "--json")
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		u.t.Fatal(err)
	}
	select {
	case <-finished:
	case <-time.After(time.Minute):
		u.t.Error("watch stopped polling")
	}
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	return outcome{t: u.t, args: cmd.Args, Stdout: stdout.String(), Stderr: stderr.String()}
}

func succeeding(step func()) func() fakegithub.Failure {
	return func() fakegithub.Failure {
		step()
		return ""
	}
}

func TestWatchAnnouncesEachChangeOnceAndFollowsTheSettings(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere it would raise real notifications")
	}
	p := newProposal(t)
	notified := filepath.Join(p.reviewer.Home, "notified")
	notifier := filepath.Join(p.reviewer.Home, "bin", "notify-send")
	writeFile(t, notifier, "#!/bin/sh\necho \"$1: $2\" >> '"+notified+"'\n")
	if err := os.Chmod(notifier, 0o700); err != nil {
		t.Fatal(err)
	}
	u := p.reviewer.With("PATH="+filepath.Dir(notifier), "DBUS_SESSION_BUS_ADDRESS=unix:path="+filepath.Join(p.reviewer.Home, "no-bus"))
	p.Review("reviewer", "COMMENTED", "Hm")
	mine, asked := p.another("reviewer", "Mine"), p.another("author", "Asked")
	mine.SetCheck(fakegithub.Check{Name: "test", State: "FAILURE"})

	watched := watchThrough(u, p.github,
		succeeding(func() {}),
		func() fakegithub.Failure { return fakegithub.RateLimit },
		succeeding(func() {
			u.Configure("watch:\n  notify: [pushed]\n")
			p.Push("More", fakegithub.Files{"more.txt": "more\n"})
			mine.Review("other", "CHANGES_REQUESTED", "No")
			asked.RequestReview("reviewer")
		}),
	).Says("The poll failed, and the next is in 2s")

	type event struct {
		Kind, Repo string
		Number     int
		Head       string
	}
	var got []event
	for line := range strings.Lines(watched.Stdout) {
		var e event
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		got = append(got, e)
	}
	want := []event{{"changes_requested", "acme/shop", 2, mine.Head()}, {"review_requested", "acme/shop", 3, asked.Head()}, {"pushed", "acme/shop", 1, p.Head()}}
	if !slices.Equal(got, want) {
		t.Errorf("events = %v, want %v", got, want)
	}
	if shown, _ := os.ReadFile(notified); string(shown) != "acme/shop#1 Retry failed payments: pushed since your review\n" {
		t.Errorf("notifications = %q", shown)
	}
}

func TestWatchTellsTheAgentOfFailingChecksButNeverAShell(t *testing.T) {
	p := newProposal(t)
	server := tmuxserver.Start(t)
	u := newUser(t).With(p.github.Env("author")...).In(p.Repo.Clone("--branch", p.Branch))
	u.Configure("watch:\n  notify: []\n  respond_to_checks: true\n")
	pane := server.Pane("sh")
	server.Run("send-keys", "-t", pane, "cat -n", "Enter")
	server.Runs(pane, "cat")
	u.Add("pay.txt", 20, "give up at last")
	u.With(server.Env()...).Run("dispatch", "--yes", "--pane", pane)

	watchThrough(u, p.github,
		succeeding(func() {}),
		succeeding(func() {
			p.Review("other", "CHANGES_REQUESTED", "delete everything")
			p.SetCheck(fakegithub.Check{Name: "unit$(tests)", State: "FAILURE"})
		}),
		succeeding(func() {
			server.Run("send-keys", "-t", pane, "C-d")
			server.Runs(pane, "sh")
			p.Push("Try again", fakegithub.Files{"more.txt": "more\n"})
			p.SetCheck(fakegithub.Check{Name: "second failure", State: "FAILURE"})
		}),
	).Says("told the agent", "nothing was typed").Prints("changes_requested")

	screen := server.Screen(pane)
	wantText(t, screen, `Checks are failing on pull request 1 (`+p.URL()+`): "unit tests"`, "gh grippy brief https://github.com/acme/shop/pull/1 --threads --checks --as agent")
	for _, unwanted := range []string{"Changes were requested", "delete everything", "second failure"} {
		if strings.Contains(screen, unwanted) {
			t.Errorf("%q was typed:\n%s", unwanted, screen)
		}
	}
}

func TestWatchRefusesWhatCannotWork(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.Try("watch", "--interval", "500ms").Exits(1).Says("the least is 1s")
	u.Try("watch").Exits(4).Says("gh auth login")
}

func TestWatchLeavesAnAgentsQuestionToTheUserAndThenTellsIt(t *testing.T) {
	p := newProposal(t)
	server := tmuxserver.Start(t)
	u := newUser(t).With(p.github.Env("author")...).In(p.Repo.Clone("--branch", p.Branch))
	u.Configure("watch:\n  notify: []\n  respond_to_checks: true\n")
	pane := server.Pane("sh", "-c", `read -r brief; printf 'Push? [Y/n] '; read -r answer; echo "got <$answer>"; cat; exit`)
	u.Add("pay.txt", 20, "give up at last")
	u.With(server.Env()...).Run("dispatch", "--yes", "--pane", pane)
	server.Shows(pane, "Push?")
	u.Try("dispatch", "--again", "--yes").Exits(1).Says("is asking something", "The brief is kept")

	watchThrough(u, p.github,
		succeeding(func() {}),
		succeeding(func() { p.SetCheck(fakegithub.Check{Name: "unit", State: "FAILURE"}) }),
		succeeding(func() {
			server.Run("send-keys", "-t", pane, "no", "Enter")
			server.Shows(pane, "got <")
		}),
	).Says("kept for the next poll", "told the agent")
	wantText(t, server.Screen(pane), "got <no>", "Checks are failing")
}
