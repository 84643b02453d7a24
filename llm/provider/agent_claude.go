package provider

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/gh-grippy/gh-grippy/llm"
)

// prepareClaude keeps the user's settings, which may say how to sign in, and
// none of their hooks, servers, skills or instructions.
func prepareClaude(_ context.Context, run *agentRun) (invocation, error) {
	servers := object{}
	if run.tools != nil {
		servers[toolServerName] = object{
			"type": "http", "url": run.tools.url, "alwaysLoad": true,
			"headers": object{"Authorization": "Bearer ${" + toolTokenVariable + "}"},
		}
	}
	settings := object{
		"disableAllHooks": true,
		"permissions":     object{"allow": []string{"mcp__" + toolServerName}, "deny": []string{"Read"}},
	}
	err := errors.Join(
		run.write("system.md", run.system),
		run.writeJSON("settings.json", settings),
		run.writeJSON("mcp.json", object{"mcpServers": servers}),
	)
	return invocation{
		args: append(run.modelFlag(),
			"--print", "--output-format=json", "--no-session-persistence", "--disable-slash-commands",
			"--tools", "", "--permission-mode=dontAsk", "--setting-sources=user", "--strict-mcp-config",
			"--system-prompt-file", run.path("system.md"), "--settings", run.path("settings.json"), "--mcp-config", run.path("mcp.json"),
		),
		env: []string{
			"CLAUDE_CODE_DISABLE_ATTACHMENTS=1", // or it would send the file of any @path in the code
			"CLAUDE_CODE_DISABLE_CLAUDE_MDS=1", "CLAUDE_CODE_DISABLE_AUTO_MEMORY=1",
			"CLAUDE_CODE_MAX_RETRIES=2", // its own ten take minutes, even with a wrong key
		},
	}, err
}

type claudeEvent struct {
	Type, Subtype, Result string
	Errors                []string
	IsError               bool   `json:"is_error"`
	Status                int    `json:"api_error_status"`
	StopReason            string `json:"stop_reason"`
	Usage                 struct {
		llm.Usage
		CacheRead    int `json:"cache_read_input_tokens"`
		CacheWritten int `json:"cache_creation_input_tokens"`
	}
}

func readClaude(output []byte) (llm.Reply, error) {
	all := events[claudeEvent](output)
	for _, list := range events[[]claudeEvent](output) { // as with its setting verbose
		all = append(all, list...)
	}
	for _, event := range all {
		if event.Type != "result" {
			continue
		}
		reply := llm.Reply{Message: llm.Message{Text: event.Result}, Usage: event.Usage.Usage}
		reply.Usage.InputTokens += event.Usage.CacheRead + event.Usage.CacheWritten
		switch {
		case event.StopReason == "max_tokens", event.StopReason == "refusal":
			return reply, stopped(event.StopReason)
		case event.IsError, event.Subtype != "success":
			return reply, &fault{status: event.Status, message: cmp.Or(event.Result, strings.Join(event.Errors, "; "), event.Subtype)}
		}
		return reply, nil
	}
	return llm.Reply{}, errNoAnswer
}
