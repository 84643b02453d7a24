// Package agents starts real coding agents against a scripted model.
//
// Its tests skip unless GRIPPY_TEST_AGENTS names a node_modules folder with
// @anthropic-ai/claude-code, @openai/codex and opencode-ai. They need Linux and
// a network with nothing but loopback, so that no agent reaches its maker:
//
//	unshare -rn sh -c 'ip link set lo up && go test ./internal/pane -run Real'
package agents

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/tmuxserver"
)

// A Kind is a maker's agent.
type Kind string

// The agents, by the names of their programs.
const (
	Claude   Kind = "claude"
	Codex    Kind = "codex"
	Opencode Kind = "opencode"
)

// Kinds lists every agent.
var Kinds = []Kind{Claude, Codex, Opencode}

// A profile is what sets one agent apart.
type profile struct {
	program string // a pattern below node_modules
	// configure writes the agent's settings, and returns its variables.
	configure func(*Agent) []string
	// Texts on its screen.
	idle, dialog string
}

var profiles = map[Kind]profile{
	Claude:   {"@anthropic-ai/claude-code-linux-*/claude", configureClaude, "for shortcuts", "Do you want to proceed?"},
	Codex:    {"@openai/codex-linux-*/vendor/*/*/codex", configureCodex, "scripted", "Would you like to run"},
	Opencode: {"opencode-linux-*/bin/opencode", configureOpencode, "Ask anything", "Permission required"},
}

const key = "key-for-the-scripted-model"

// An Agent is set up with a home of its own, and asks before it runs a command.
type Agent struct {
	*Model
	// Dir is the folder that it works in, which it trusts.
	Dir string

	t       testing.TB
	profile profile
	home    string
	program string
	env     []string
}

// New sets an agent up to work in dir, or skips the test.
func New(t testing.TB, kind Kind, dir string) *Agent {
	t.Helper()
	modules := os.Getenv("GRIPPY_TEST_AGENTS")
	if modules == "" {
		t.Skip("set GRIPPY_TEST_AGENTS to run the real coding agents")
	}
	requireNoNetwork(t)
	// Not TempDir, which fails the test when an agent still writes as it ends.
	home, err := os.MkdirTemp("", "agent")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(home) })
	a := &Agent{Model: startModel(t), Dir: dir, t: t, profile: profiles[kind], home: home}
	programs, _ := filepath.Glob(filepath.Join(modules, a.profile.program)) // the pattern is valid
	if len(programs) == 0 {
		t.Fatalf("%s has no %s", modules, a.profile.program)
	}
	a.program = programs[0]
	a.env = append(a.profile.configure(a), "HOME="+home, "PATH="+os.Getenv("PATH"), "TERM=tmux-256color", "LANG=C.UTF-8", "DO_NOT_TRACK=1")
	return a
}

func requireNoNetwork(t testing.TB) {
	t.Helper()
	interfaces, err := net.Interfaces()
	leadsOut := func(i net.Interface) bool { return i.Flags&(net.FlagUp|net.FlagLoopback) == net.FlagUp }
	if err != nil || slices.ContainsFunc(interfaces, leadsOut) {
		t.Fatalf("run the agents' tests under `unshare -rn`; the network has %v, %v", interfaces, err)
	}
}

// Words is a command line that runs the agent, as for the setting agent.command.
func (a *Agent) Words(args ...string) []string {
	return slices.Concat([]string{"env", "-i", "-C", a.Dir}, a.env, []string{a.program}, args)
}

// Command runs the agent without a terminal.
func (a *Agent) Command(args ...string) *exec.Cmd {
	words := a.Words(args...)
	return exec.CommandContext(a.t.Context(), words[0], words[1:]...)
}

// Pane starts the agent in a new pane, and returns its id once it waits for input.
func (a *Agent) Pane(server *tmuxserver.Server) string {
	a.t.Helper()
	pane := server.Run(append([]string{"new-window", "-d", "-P", "-F", "#{pane_id}"}, a.Words()...)...)
	server.Shows(pane, a.profile.idle)
	return pane
}

// Dialog is a text that the agent shows while it asks whether to run a command.
func (a *Agent) Dialog() string { return a.profile.dialog }

func (a *Agent) write(name string, content []byte) {
	a.t.Helper()
	path := filepath.Join(a.home, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		a.t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o600); err != nil {
		a.t.Fatal(err)
	}
}

func configureClaude(a *Agent) []string {
	a.write(".claude.json", encode(object{
		"hasCompletedOnboarding": true, "hasSeenAutoDefaultNotice": true, "hasSeenAutoDefaultNudge": true,
		"customApiKeyResponses": object{"approved": []string{key[len(key)-20:]}},
		"projects":              object{a.Dir: object{"hasTrustDialogAccepted": true}},
	}))
	a.write(".claude/settings.json", encode(object{"permissions": object{"defaultMode": "default"}}))
	return []string{
		"ANTHROPIC_BASE_URL=" + a.URL, "ANTHROPIC_API_KEY=" + key,
		"DISABLE_AUTOUPDATER=1", "DISABLE_TELEMETRY=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	}
}

func configureCodex(a *Agent) []string {
	a.write(".codex/config.toml", fmt.Appendf(nil, `model = "scripted"
model_provider = "scripted"
approval_policy = "on-request"
sandbox_mode = "read-only"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
features.daemon_auto_start = false # it would outlive the test
model_providers.scripted = { name = "Scripted", base_url = "%s/v1", wire_api = "responses" }
projects.%q.trust_level = "trusted"
`, a.URL, a.Dir))
	return nil
}

func configureOpencode(a *Agent) []string {
	a.write(".config/opencode/opencode.json", encode(object{
		"model": "anthropic/scripted", "autoupdate": false, "share": "disabled", "permission": object{"bash": "ask"},
		"provider": object{"anthropic": object{
			"options": object{"baseURL": a.URL + "/v1", "apiKey": key},
			"models":  object{"scripted": object{"name": "Scripted"}},
		}},
	}))
	return []string{
		"OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1",
		"OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1", "npm_config_offline=true",
	}
}

type object = map[string]any

func encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}
