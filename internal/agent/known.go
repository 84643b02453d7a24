package agent

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Variable names the agent that runs a command, as --as does.
const Variable = "GRIPPY_AS"

// suggestedCommands let each agent edit, and answer through gh grippy.
var suggestedCommands = map[string]string{
	"claude":   `claude -p --permission-mode acceptEdits --allowedTools "Bash(gh grippy *)"`,
	"codex":    "codex exec --sandbox workspace-write --add-dir {data} -",
	"opencode": "opencode run",
}

// suggestedCommand also lets Claude Code run the tests of the project in a folder,
// since it is denied every command that is not named.
func suggestedCommand(agent, dir string) string {
	line := suggestedCommands[agent]
	for _, tests := range [][2]string{
		{"Makefile", "make test"}, {"go.mod", "go test"}, {"package.json", "npm test"}, {"Cargo.toml", "cargo test"}, {"pyproject.toml", "pytest"},
	} {
		if _, err := os.Stat(filepath.Join(dir, tests[0])); err == nil && agent == "claude" {
			line += ` "Bash(` + tests[1] + ` *)"`
		}
	}
	return line
}

// nameOf is the name of the agent that a command starts, or empty for a program
// that is not known, such as the user's own script.
func nameOf(command []string) string {
	known := strings.Fields("claude codex opencode aider gemini goose amp crush copilot cursor-agent qwen")
	packages := map[string]string{"claude-code": "claude", "opencode-ai": "opencode", "gemini-cli": "gemini"}
	launchers := strings.Fields("env npx bunx pnpx uvx nice timeout")
	for i, word := range command {
		name, _, _ := strings.Cut(strings.ToLower(filepath.Base(word)), "@")
		name = strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
		name = cmp.Or(packages[name], name)
		if slices.Contains(known, name) && !strings.Contains(word, "=") {
			return name
		}
		if i == 0 && !slices.Contains(launchers, name) {
			break
		}
	}
	return ""
}

// Running names the agent that started this process, by a variable that it sets
// for its commands, or is empty. A user's shell can inherit those, so the name may
// choose what is said, and never what is allowed.
func Running() string {
	for _, sign := range [][2]string{{"CLAUDECODE", "claude"}, {"CODEX_THREAD_ID", "codex"}, {"OPENCODE", "opencode"}} {
		if os.Getenv(sign[0]) != "" {
			return sign[1]
		}
	}
	return ""
}
