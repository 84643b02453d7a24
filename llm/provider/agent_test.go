//go:build !windows

package provider_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

// brokenAgent puts a shell script on the PATH under an agent's name. It is for
// what the real ones cannot be made to do.
func brokenAgent(t *testing.T, name, script string) {
	t.Helper()
	bin := t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\nPATH=/usr/bin:/bin\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
}

func fifo(t *testing.T, variable string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv(variable, path)
	return path
}

func TestAnAgentIsChosenByNameAndCountsAsHosted(t *testing.T) {
	brokenAgent(t, "codex", "exit 1")
	for _, model := range []string{"", "codex", "Codex/gpt-6"} {
		info := agentClient(t, model).Info()
		if info.Local || !info.RunsTools || info.Host != "Codex's provider" {
			t.Errorf("%q: %+v", model, info)
		}
	}
	for model, want := range map[string]string{"claude": "npm install -g @anthropic-ai/claude-code", "qwen3.5:9b": "claude, codex or opencode"} {
		_, err := provider.Open(t.Context(), provider.Config{Provider: provider.Agent, Model: model})
		if !errors.Is(err, llm.ErrNoModel) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", model, err)
		}
	}
}

func TestAnAgentThatMisbehavesGivesNoAnswer(t *testing.T) {
	for name, c := range map[string]struct{ agent, script, says string }{
		"junk":         {"claude", `printf 'Welcome \033[2J back'`, "Claude Code: no answer in what it printed: Welcome"},
		"silence":      {"opencode", "", "no answer in what it printed: nothing"},
		"a crash":      {"claude", "echo starting >&2; echo 'Error: out of cheese' >&2; exit 3", "failed: Error: out of cheese; see whether `claude`"},
		"too old":      {"claude", `echo "error: unknown option '--tools'" >&2; exit 1`, "update it"},
		"endless":      {"claude", "yes", "more than the limit of 32 MiB"},
		"broken off":   {"opencode", `echo '{"type": "step_start"}'; echo '{"type": "text", "part": {"text": "{}"}}'`, "broke off"},
		"cut short":    {"opencode", `echo '{"type": "step_finish", "part": {"reason": "length"}}'`, "cut short"},
		"keeps shell":  {"codex", "echo 'other_tool stable true'", "its shell cannot be turned off"},
		"never signed": {"claude", `echo '{"type": "result", "is_error": true, "result": "Not logged in · Please run /login"}'; exit 1`, "signed out; run `claude auth login`"},
	} {
		t.Run(name, func(t *testing.T) {
			brokenAgent(t, c.agent, c.script)
			reply, err := agentClient(t, c.agent).Chat(t.Context(), asking("Hello."))
			if err == nil || !strings.Contains(err.Error(), c.says) || reply.Text != "" {
				t.Fatalf("%+v, %v", reply, err)
			}
			if strings.Contains(err.Error(), "\x1b") {
				t.Errorf("%q reaches the terminal", err)
			}
		})
	}
}

func TestAHungAgentIsStopped(t *testing.T) {
	brokenAgent(t, "claude", "sleep 600")
	client, err := provider.Open(t.Context(), provider.Config{Provider: provider.Agent, Timeout: 20 * time.Millisecond})
	if err == nil {
		_, err = client.Chat(t.Context(), asking("Hello."))
	}
	if !errors.Is(err, llm.ErrTimeout) || !strings.Contains(err.Error(), "raise model_timeout") {
		t.Error(err)
	}
}

func TestCancellingEndsAllOfAnAgentsProcessesAndRemovesItsFolder(t *testing.T) {
	held := fifo(t, "HELD")
	temporary := t.TempDir()
	brokenAgent(t, "claude", `(trap '' TERM; exec 3>"$HELD"; exec sleep 600 >/dev/null 2>&1) & wait`)
	t.Setenv("TMPDIR", temporary)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		pipe, _ := os.Open(held)
		defer pipe.Close()
		cancel()
		_, _ = io.ReadAll(pipe) // until the agent's child is gone
	}()
	if _, err := agentClient(t, "claude").Chat(ctx, asking("Hello.")); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	<-ended
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestAnAgentWorksInAnEmptyFolderWithNoWayBackToTheRepository(t *testing.T) {
	brokenAgent(t, "claude", `echo "{\"type\": \"result\", \"subtype\": \"success\", \"result\": \"[$(ls -A)$GIT_DIR$CLAUDECODE] $(cat)\"}"`)
	t.Setenv("GIT_DIR", "repository/.git")
	t.Setenv("CLAUDECODE", "1")
	if reply, err := agentClient(t, "claude").Chat(t.Context(), asking("$(Hello)")); err != nil || reply.Text != "[] $(Hello)" {
		t.Errorf("%+v, %v", reply, err)
	}
}

type bearer string

func (b bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(request)
}

func TestTheLookupsAreServedOnlyWithTheAgentsToken(t *testing.T) {
	told := fifo(t, "TOLD")
	brokenAgent(t, "opencode", `echo "$GH_GRIPPY_LOOKUPS_TOKEN $OPENCODE_CONFIG_CONTENT" >"$TOLD"; sleep 600`)
	client := agentClient(t, "opencode")
	ended := make(chan struct{})
	t.Cleanup(func() { <-ended })
	go func() {
		defer close(ended)
		_, _ = client.Chat(t.Context(), withSearch(asking("Hello."), func(_ context.Context, call llm.ToolCall) string { return string(call.Arguments) }))
	}()
	said, err := os.ReadFile(told)
	if err != nil {
		t.Fatal(err)
	}
	token, settings, _ := strings.Cut(string(said), " ")
	connect := func(token string) (*mcp.ClientSession, error) {
		return mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.StreamableClientTransport{
			Endpoint: regexp.MustCompile(`http://127[^"]+`).FindString(settings), HTTPClient: &http.Client{Transport: bearer(token)},
		}, nil)
	}
	if _, err := connect("another"); err == nil {
		t.Error("a wrong token was taken")
	}
	session, err := connect(token)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "search", Arguments: map[string]any{"word": "x"}})
	if err != nil || result.Content[0].(*mcp.TextContent).Text != `{"word":"x"}` {
		t.Errorf("%+v, %v", result, err)
	}
}

func FuzzAgentOutput(f *testing.F) {
	for _, seed := range []string{
		`{"type": "result", "subtype": "success", "result": "a"}`, `[{"type": "result", "is_error": true}]`, "null\n[null]",
		`{"type": "turn.failed", "error": {"message": "{\"error\": {}}"}}`, `{"type": "error", "error": 1}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, output []byte) {
		for _, read := range provider.AgentReaders() {
			if _, err := read(output); err == nil && !strings.Contains(string(output), "{") {
				t.Errorf("%q passed for an answer", output)
			}
		}
	})
}
