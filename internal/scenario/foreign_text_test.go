package scenario

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
)

const (
	// hidden is made invisible by a terminal that obeys what precedes it.
	hidden = "\x1b[8mHID"
	// sly means something to a terminal, to GitHub and to a shell.
	sly       = hidden + " \x1b]0;owned\a\u009b\u202e\U000E0041 <img src=x> @everyone [a](//b) $(touch owned) `touch owned`"
	slyPath   = "--output=owned " + hidden + ";$(touch owned).py"
	slyBranch = "--upload-pack=$(touch${IFS}owned);`id`\u202e"
)

// slyModel answers every kind of question with sly text in every field.
func slyModel(t *testing.T) *fakemodel.Server {
	m := fakemodel.Start(t)
	m.Answer(func(r fakemodel.Request) fakemodel.Reply {
		if r.Schema == nil {
			return fakemodel.Text(sly)
		}
		item := []map[string]any{{
			"quote": "two = 2", "line": 2, "path": slyPath, "severity": "high",
			"title": sly, "body": sly, "why": sly, "risk": sly, "reason": sly,
		}}
		return fakemodel.JSON(map[string]any{
			"findings": item, "stops": item, "groups": item,
			"overview": sly, "rating": "risky", "explanation": sly, "claim_is": "likely",
		})
	})
	return m
}

// slyPullRequest has sly text wherever an author, a commenter, a workflow, a
// linter, a model or the repository can put it, and is reviewed in a clone.
func slyPullRequest(t *testing.T) (user, *fakegithub.PullRequest) {
	if runtime.GOOS == "windows" {
		t.Skip("a file cannot have such a name there")
	}
	gh := fakegithub.New(t)
	repo := gh.Repository("acme/shop", fakegithub.Files{
		".grippy.yml": fmt.Sprintf("verbs: [{tag: fix, label: %q, emoji: %q}]\nworkflows: {fix: %[1]q}\n", sly, hidden),
	})
	pr := repo.Propose(fakegithub.Proposal{
		Author: "author", Title: sly, Body: sly, Branch: slyBranch,
		Files: fakegithub.Files{slyPath: "one = '" + sly + "'\ntwo = 2\nthree = 3\n", "go.sum": "x\n"},
	})
	pr.Reply("author", pr.StartThread("other", fakegithub.Place{Path: "go.sum", Line: 1}, sly), sly)
	pr.Comment("other", sly)
	pr.SetCheck(fakegithub.Check{Name: sly, State: "FAILURE", Title: sly, Log: "\x1b]0;owned\a\u202e"})
	pr.RequestReview("reviewer")

	u := newUser(t).In(repo.Clone()).With(gh.Env("reviewer")...).With(slyModel(t).Env()...)
	report := fmt.Sprintf(`{"source": {"name": %[1]s}, "message": %[1]s, "code": {"value": %[1]s}, "location": {"path": %s, "range": {"start": {"line": 3}}}}`,
		asJSON(t, sly), asJSON(t, slyPath))
	u.Piping(report).Run("import", "1", "--file", "-")
	accept := []string{"accept"}
	for _, f := range decode[reviewRun](u.Run("review", "1", "--json")).Findings {
		accept = append(accept, f.ID)
	}
	u.Run(accept...)
	return u, pr
}

func wantInert(t *testing.T, where, output string) {
	t.Helper()
	for _, obeyed := range []string{hidden, "\x1b]0;owned", "\u009b", "\u202e", "\U000E0041"} {
		if strings.Contains(output, obeyed) {
			t.Errorf("%s holds %q:\n%q", where, obeyed, output)
		}
	}
}

func TestOtherPeoplesTextStaysTextEverywhere(t *testing.T) {
	t.Parallel()
	u, pr := slyPullRequest(t)
	u, received := withAgent(u, "")

	for _, command := range []string{
		"diff 1", "diff 1 --jq .files[].path", "review 1 --overview", "sync 1 --json", "export 1", "verbs 1", "stats",
		"tour 1 --generate", "brief 1 --threads --checks --split", "dispatch 1 --threads --checks --yes",
		"inbox --json", "submit 1 --dry-run",
	} {
		term := u.Open(strings.Fields(command)...)
		if code := term.Exit(); code != 0 {
			t.Errorf("%s exited %d:\n%s", command, code, term.Screen())
		}
		wantInert(t, command, term.Output())
	}
	wantInert(t, "the agent's brief", received())

	term := u.Open("1").Sees("pending")
	for _, pane := range []struct{ keys, shows string }{
		{"}", "two = 2"}, {"I", "[Description]"}, {"tab", "[Checks"}, {"tab", "[Commits"}, {"tab", "[Comments"},
		{"esc F", "Findings"}, {"esc p", "ending review"}, {"esc S", "Sends"}, {"esc B", "Brief"},
		{"esc V", "Verb"}, {"esc U", "risky"}, {"esc T", "Risk:"},
	} {
		screen := term.Press(strings.Fields(pane.keys)...).Sees(pane.shows, "␛[8mHID").Screen()
		if strings.Count(screen, "HID") != strings.Count(screen, "mHID") {
			t.Errorf("after %q a sequence was obeyed:\n%s", pane.keys, screen)
		}
	}
	wantInert(t, "the workbench", term.Output())
	term.Kill()

	u.Run("submit", "1", "--yes")
	posted := pr.Comments()[1].Body
	for _, thread := range pr.Threads()[1:] {
		posted += thread.Comments[0].Body
	}
	wantInert(t, "GitHub", posted)
	wantText(t, posted, `\<img src=x> `+"`@everyone`"+` [a]\(//b)`)
	if made, _ := filepath.Glob(filepath.Join(u.Dir, "owned*")); made != nil {
		t.Errorf("a name was run as a command or an option, and made %q", made)
	}
}

func TestAHostedModelIsSentNoSecretWhateverItIsAsked(t *testing.T) {
	t.Parallel()
	const (
		password = "hunter2hunter2"
		keyRow   = "MHcCAQEEIBd7kQ2mZx9LpR4vT8nYw3JsF6hGc1KeU5aXo0ViNqDboAoGCCqGSM49"
		keyEnd   = "AwEHoUQDQgAE7tLm2Qx9Rz4Vw=="
	)
	token := "ghp_" + strings.Repeat("a1B2", 9)
	key := "-----BEGIN EC PRIVATE " + "KEY-----\n" + keyRow + "\n" + keyEnd + "\n-----END EC PRIVATE KEY-----\n"
	repo := gitrepo.New(t).Write("old.txt", "-\n"+keyRow+"\n")
	repo.Commit("Start")
	repo.Write("old.txt", "-\n").Write("key.pem", key).
		Write("compose.yml", "DB_PASSWORD: "+password+"\nheaders: \"Accept: */*\\n"+token+"\"\n")

	m := fakemodel.Start(t)
	m.Install(fakemodel.Model{Name: "far:1b", Size: "1B", ContextTokens: 16384, RemoteHost: "https://models.example"})
	u := newUser(t).In(repo.Dir).With(m.Env()...).With("GRIPPY_MODEL=far:1b")
	u.Add("compose.yml", 1, `Why is password = "`+password+`" here?`)
	u.Add("compose.yml", 2, strings.Repeat("So long. ", 42)+token)

	for _, command := range []string{"review --overview", "tour --generate", "brief --split"} {
		asked := len(m.Requests())
		u.Try(strings.Fields(command)...)
		if len(m.Requests()) == asked {
			t.Errorf("%s asked the model nothing", command)
		}
		for _, r := range m.Requests()[asked:] {
			for _, secret := range []string{password, keyRow, keyEnd, token[:12]} {
				if strings.Contains(r.Body, secret) {
					t.Errorf("%s sent %s", command, secret)
				}
			}
		}
	}
}

func TestTheUsersOwnTokenAndKeyAreNeitherShownNorStored(t *testing.T) {
	t.Parallel()
	gh := fakegithub.New(t)
	repo := gh.Repository("acme/shop", fakegithub.Files{"mean.py": meanBefore})
	repo.Open("Mean", fakegithub.Files{"mean.py": meanAfter})
	m := fakemodel.Start(t)
	m.Answer(func(fakemodel.Request) fakemodel.Reply { return fakemodel.Fail(400, "bad key "+fakemodel.Key) })
	token := gh.Token("reviewer", fakegithub.CanResolve)
	clone := gitrepo.At(t, repo.Clone())
	clone.Git("remote", "add", "mirror", "https://me:"+token+"@github.com/acme/mirror")
	u := newUser(t).In(clone.Dir).With(gh.EnvWithToken(token)...).With("GH_DEBUG=api", "GRIPPY_PROVIDER=openai",
		"GRIPPY_MODEL="+fakemodel.DefaultModel, "OPENAI_BASE_URL="+m.URL+"/v1", "OPENAI_API_KEY="+fakemodel.Key)

	seen := map[string]string{}
	for _, command := range []string{"review 1 --submit --json", "doctor", "config list", "diff https://me:" + token + "@github.com/acme"} {
		result := u.Try(strings.Fields(command)...)
		seen[strings.Fields(command)[0]] = result.Stdout + result.Stderr
	}
	data := os.DirFS(filepath.Dir(u.StorePath()))
	stored, _ := fs.Glob(data, "grippy.db*")
	for _, name := range stored {
		content, _ := fs.ReadFile(data, name)
		seen[name] = string(content)
	}
	wantText(t, seen["review"], "Authorization", "bad key")
	wantText(t, seen["grippy.db"], "bad key")
	for where, text := range seen {
		if strings.Contains(text, token) || strings.Contains(text, fakemodel.Key) {
			t.Errorf("%s holds the token or the key", where)
		}
	}
}

func asJSON(t *testing.T, value any) []byte {
	t.Helper()
	encoded, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestAMistakeInTheRepositorysRulesSendsNoIgnoredFileAway(t *testing.T) {
	t.Parallel()
	repo := gitrepo.New(t).Write(".grippy.yml", "ignore: [private]\nrulez: []\n")
	repo.Commit("Start")
	repo.Write("private/plan.txt", "the plan\n")
	m := fakemodel.Start(t)
	m.Install(fakemodel.Model{Name: "far:1b", Size: "1B", ContextTokens: 16384, RemoteHost: "https://models.example"})
	u := newUser(t).In(repo.Dir).With(m.Env()...).With("GRIPPY_MODEL=far:1b")

	u.Run("review", "--jq", ".verdict").Prints("INCOMPLETE").Says("no code goes to", ".grippy.yml:2")
	u.Try("tour", "--generate").Exits(1).Says("no code goes to")
	if sent := m.Requests(); len(sent) > 0 {
		t.Errorf("the model was sent %s", sent[0].Body)
	}
}

func TestAMistakeInTheRepositorysRulesShowsAnAgentNoIgnoredFile(t *testing.T) {
	t.Parallel()
	repo := gitrepo.New(t).Write(".grippy.yml", "ignore: [private]\nrulez: []\n")
	repo.Commit("Start")
	repo.Write("private/plan.txt", "the plan\n")
	u := newUser(t).In(repo.Dir)
	id := strings.TrimSpace(u.Run("add", "--path", "private/plan.txt", "--line", "1", "--body", "Why?", "--suggest", "the plan, later", "--jq", ".id").Stdout)

	if shown := u.Run("show", id, "--as", "claude").Prints("cannot be read").Stdout; strings.Contains(shown, "the plan") {
		t.Errorf("an agent was shown:\n%s", shown)
	}
	u.Run("show", id).Prints("the plan, later")
}
