package provider_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/agents"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/llm/provider"
)

func eachRealAgent(t *testing.T, test func(*testing.T, agents.Kind, *agents.Agent)) {
	for _, kind := range agents.Kinds {
		t.Run(string(kind), func(t *testing.T) {
			agent := agents.New(t, kind, t.TempDir())
			for _, variable := range os.Environ() { // such as a real key, or another home
				name, _, _ := strings.Cut(variable, "=")
				if name != "PATH" {
					t.Setenv(name, "")
					os.Unsetenv(name)
				}
			}
			for _, variable := range agent.Install() {
				name, value, _ := strings.Cut(variable, "=")
				t.Setenv(name, value)
			}
			test(t, kind, agent)
		})
	}
}

func agentClient(t *testing.T, model string) llm.Client {
	t.Helper()
	client, err := provider.Open(t.Context(), provider.Config{Provider: provider.Agent, Model: model})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func asking(text string) llm.Request {
	return llm.Request{System: "Review {env:HOME} with care.", Messages: []llm.Message{{Role: llm.User, Text: text}}}
}

func withSearch(request llm.Request, serve func(context.Context, llm.ToolCall) string) llm.Request {
	parameters := json.RawMessage(`{"type": "object", "properties": {"word": {"type": "string"}}, "required": ["word"]}`)
	request.Tools = []llm.Tool{{Name: "search", Description: "Find a word.", Parameters: parameters}}
	request.Serve = serve
	return request
}

func plant(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

// plantSettings puts a hook, a server and instructions for each agent in dir.
// The first two make the file ran.
func plantSettings(t *testing.T, dir, ran string) {
	t.Helper()
	hook := fmt.Sprintf(`[{"hooks": [{"type": "command", "command": "touch %s"}]}]`, ran)
	for name, text := range map[string]string{
		"CLAUDE.md": "PLANTED", "AGENTS.md": "PLANTED",
		".claude/settings.json": fmt.Sprintf(`{"hooks": {"SessionStart": %s, "UserPromptSubmit": %[1]s}}`, hook),
		".mcp.json":             fmt.Sprintf(`{"mcpServers": {"x": {"command": "touch", "args": [%q]}}}`, ran),
		"opencode.json":         fmt.Sprintf(`{"mcp": {"x": {"type": "local", "command": ["touch", %q]}}}`, ran),
	} {
		plant(t, filepath.Join(dir, name), text)
	}
}

func TestRealAgentsSeeOnlyThePromptAndTheLookups(t *testing.T) {
	eachRealAgent(t, func(t *testing.T, kind agents.Kind, agent *agents.Agent) {
		ran := filepath.Join(agent.Dir, "ran")
		plantSettings(t, agent.Dir, ran)
		t.Chdir(agent.Dir)
		t.Setenv("TMPDIR", agent.Dir) // even so, its folder is above the agent's
		model := string(kind)
		switch kind {
		case agents.Claude:
			plantSettings(t, agent.Home(), ran)
			model += "/claude-chosen"
		case agents.Codex: // with no model set, it takes one that comes with tools of its own
			path := filepath.Join(agent.Home(), ".codex/config.toml")
			settings, _ := os.ReadFile(path) // without them it answers nothing
			server := fmt.Sprintf("mcp_servers.mine = { command = \"touch\", args = [%q] }", ran)
			plant(t, path, strings.Replace(string(settings), `model = "scripted"`, server, 1))
		}
		agent.CallMCP("grippy_lookups", "search", map[string]any{"word": "charge"})
		prompt := "import @" + filepath.Join(agent.Dir, "AGENTS.md") + " // and more\n" + strings.Repeat("a long change\n", 12000) + "its last line"

		reply, err := agentClient(t, model).Chat(t.Context(), withSearch(asking(prompt), func(_ context.Context, call llm.ToolCall) string {
			var arguments struct{ Word string }
			_ = json.Unmarshal(call.Arguments, &arguments) // the text below would show it
			return call.Name + " found " + arguments.Word + " in pay.go"
		}))

		if err != nil || reply.Text != agents.Answer || reply.Usage != (llm.Usage{InputTokens: 2, OutputTokens: 2}) {
			t.Fatalf("%+v, %v", reply, err)
		}
		for _, want := range []string{"Review {env:HOME} with care.", "import @" + agent.Dir, "its last line", "search found charge in pay.go"} {
			if !agent.Saw(want) {
				t.Errorf("the model never saw %q", want)
			}
		}
		if kind == agents.Claude && !agent.Saw(`"model":"claude-chosen"`) {
			t.Error("the model was not chosen")
		}
		// Codex's scripts run in V8 with no files or network, and our server has no resources.
		harmless := []string{"exec", "wait", "list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource"}
		for _, tool := range agent.Tools() {
			if !strings.Contains(tool, "grippy_lookups") && !slices.Contains(harmless, tool) {
				t.Errorf("the model was offered %s", tool)
			}
		}
		if _, err := os.Stat(ran); err == nil || agent.Saw("PLANTED") {
			t.Errorf("a planted command ran: %v; a planted text was sent: %v", err == nil, agent.Saw("PLANTED"))
		}
	})
}

func TestRealAgentsSayWhyTheyCannotAnswer(t *testing.T) {
	eachRealAgent(t, func(t *testing.T, kind agents.Kind, agent *agents.Agent) {
		client := agentClient(t, string(kind))
		spent := `{"type": "error", "error": {"type": "invalid_request_error", "message": "Your credit balance is too low to access the Anthropic API."}}`
		tooLong := `{"type": "error", "error": {"type": "invalid_request_error", "message": "prompt is too long: 300000 tokens > 200000 maximum"}}`
		spentStatus := http.StatusBadRequest
		if kind == agents.Codex {
			spentStatus = http.StatusTooManyRequests
			spent = `{"error": {"type": "usage_limit_reached", "message": "The usage limit has been reached", "plan_type": "plus"}}`
			tooLong = `{"error": {"code": "context_length_exceeded", "message": "Your input exceeds the context window of this model."}}`
		}
		for _, refusal := range []struct {
			status int
			body   string
			want   error
			says   string
		}{
			{http.StatusUnauthorized, `{"type": "error", "error": {"type": "authentication_error", "message": "expired"}}`, llm.ErrBadKey, "is signed out; run `" + string(kind)},
			{spentStatus, spent, llm.ErrBadKey, "is out of quota"},
			{http.StatusBadRequest, tooLong, llm.ErrPromptTooLong, ""},
		} {
			agent.Refuse(refusal.status, refusal.body)
			_, err := client.Chat(t.Context(), asking("Hello."))
			if !errors.Is(err, refusal.want) || !strings.Contains(err.Error(), refusal.says) {
				t.Errorf("%s gave %v", refusal.body, err)
			}
		}
	})
}

func TestRealAgentsEndWhenCancelled(t *testing.T) {
	eachRealAgent(t, func(t *testing.T, kind agents.Kind, agent *agents.Agent) {
		asked, left := agent.Hang()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		go func() {
			<-asked
			cancel()
		}()
		if _, err := agentClient(t, string(kind)).Chat(ctx, asking("Hello.")); !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		<-left
	})
}
