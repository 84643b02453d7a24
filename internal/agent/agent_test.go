package agent

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestMain(m *testing.M) {
	gitrepo.Isolate()
	os.Exit(m.Run())
}

func TestTheUseCasesRefuseAnAgentWhateverCommandCallsThem(t *testing.T) {
	ctx := t.Context()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	repo := gitrepo.New(t).Write("a.go", "package a\n")
	repo.Commit("Start")
	repo.Write("a.go", "package a\n\nvar x int\n")
	a := app.New(ctx, app.Options{Settings: config.Defaults(), Actor: "claude", Dir: repo.Dir, DataDir: t.TempDir()})
	defer a.Close()
	s, err := a.Open(ctx, app.Request{}, app.Synced)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	f, undo, err := s.Record.Add(ctx, record.Place{Path: "a.go", Line: 3}, record.Remark{Wording: model.Wording{Body: "Unused?"}})
	if err != nil {
		t.Fatal(err)
	}
	b, _ := CompileBrief(ctx, s, BriefOptions{})
	last := func(results ...any) error {
		err, _ := results[len(results)-1].(error)
		return err
	}
	for name, err := range map[string]error{
		"a new use case":    s.Record.Update(ctx, func(*store.Tx) error { return nil }),
		"undo":              undo(ctx),
		"accept":            last(s.Record.Decide(ctx, model.Accepted, "", f.ID)),
		"mark":              last(s.Record.Mark(ctx, model.Addressed, f.ID)),
		"dispute":           Mark(ctx, s, f.ID, model.Disputed, ""),
		"edit":              last(s.Record.Edit(ctx, f.ID, record.Edit{Change: func(r *record.Remark) { r.Body = "x" }})),
		"resolve":           last(s.Record.SetResolved(ctx, f.ID, true)),
		"view":              s.Record.SetViewed(ctx, "a.go", true),
		"the review's body": s.Outbox.SetBody(ctx, "x", ""),
		"submit":            last(s.Outbox.Submit(ctx, submission.SubmitOptions{}, nil)),
		"dispatch":          last(PlanDispatch(ctx, s, b, DispatchOptions{})),
		"forget":            last(a.Forget(ctx, app.Request{}, nil)),
		"install":           last(InstallSkill(a.Actor, "claude")),
	} {
		if !errors.Is(err, record.ErrUserOnly) {
			t.Errorf("%s: %v", name, err)
		}
	}
	client, err := forge.Open("github.com", forge.Options{Token: "x", Socket: filepath.Join(t.TempDir(), "none"), RefuseWrites: a.Hosts.RefuseWrites})
	if err != nil {
		t.Fatal(err)
	}
	if err := client.Send(ctx, forge.AddComment("PR", "x"))[0].Err; !errors.Is(err, record.ErrUserOnly) {
		t.Errorf("a write to the host: %v", err)
	}
	if err := s.Record.EndRound(ctx); err != nil {
		t.Fatal(err)
	}
	if err := s.Record.SaveCoverage(ctx, model.Coverage{Files: 1, ChecksOnly: true}); err != nil {
		t.Fatal(err)
	}
	position, _ := s.Record.Position(ctx)
	state, _ := s.Record.State(ctx)
	if position.Seen != "" || state.Round().Ended() {
		t.Errorf("the agent's reading counts as the user's: %+v, %+v", position, state.Round())
	}
	if state.Verdict != model.Incomplete {
		t.Errorf("the agent's choice of checks only gives %s", state.Verdict)
	}
}

func TestOnlyKnownProgramsAreNamedAsAgents(t *testing.T) {
	for command, want := range map[string]string{
		"claude -p": "claude", "/opt/bin/Codex.exe exec": "codex", "npx -y @anthropic-ai/claude-code@2 -p": "claude",
		"env HOME=/home/claude opencode run": "opencode", "sh claude": "", "./fix.sh --with claude": "", "env A=1 ./fix.sh": "",
	} {
		if got := nameOf(strings.Fields(command)); got != want {
			t.Errorf("%s: %q", command, got)
		}
	}
}

func TestTheManualSuggestsTheSameCommands(t *testing.T) {
	manual, err := os.ReadFile("../../docs/agents.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range suggestedCommands {
		if !strings.Contains(string(manual), "`"+line) {
			t.Errorf("it lacks %s", line)
		}
	}
}

func TestOutputIsKeptAsPlainTextFromItsEnd(t *testing.T) {
	kept := new(tail)
	fmt.Fprint(kept, "first\n"+strings.Repeat("é", maxOutput)+"\n10%\r100%\r\n\x1b[1mdone\x1b[0m\x1b]0;title\a\r\n")
	text := kept.text()
	if !strings.HasPrefix(text, "é") || !strings.HasSuffix(text, "é\n100%\ndone") || len(text) > maxOutput {
		t.Errorf("%d bytes, ending in %q", len(text), text[len(text)-30:])
	}
}

func TestInstallingTheSkillReplacesOnlyItsOwnPage(t *testing.T) {
	t.Setenv("CODEX_HOME", t.TempDir())
	for range 2 {
		if _, err := InstallSkill(record.User, "Codex"); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(os.Getenv("CODEX_HOME"), "skills", "gh-grippy", "SKILL.md")
	if page, _ := os.ReadFile(path); !strings.Contains(string(page), "await --as codex") {
		t.Errorf("the page:\n%s", page)
	}
	if err := os.WriteFile(path, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := InstallSkill(record.User, "codex")
	if page, _ := os.ReadFile(path); err == nil || string(page) != "mine" {
		t.Errorf("%v, and the page is %q", err, page)
	}
}

func TestClaudeIsToldToAllowTheProjectsOwnTests(t *testing.T) {
	repo := gitrepo.New(t).Write("go.mod", "module a\n")
	if line := suggestedCommand("claude", repo.Dir); !strings.HasSuffix(line, `"Bash(gh grippy *)" "Bash(go test *)"`) {
		t.Error(line)
	}
}

func TestAKeyOverSeveralLinesIsNotShownToAnAgent(t *testing.T) {
	const secret = "b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAAB"
	var shown Shown
	shown.Anchor = model.Anchor{Before: []string{"-----BEGIN OPENSSH " + "PRIVATE KEY-----"}, Text: []string{secret}}
	shown.maskSecrets()
	if text := fmt.Sprint(shown); strings.Contains(text, secret) {
		t.Error(text)
	}
}
