package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"

	"github.com/gh-grippy/gh-grippy/llm"
)

// prepareOpencode defines an agent that is denied every tool but the lookups.
func prepareOpencode(_ context.Context, run *agentRun) (invocation, error) {
	const agentName = "grippy-model"
	servers := object{}
	if run.tools != nil {
		servers[toolServerName] = object{
			"type": "remote", "url": run.tools.url, "oauth": false,
			"headers": object{"Authorization": "Bearer {env:" + toolTokenVariable + "}"},
		}
	}
	settings, err := json.Marshal(object{
		"share": "disabled", "snapshot": false, "mcp": servers,
		"compaction": object{"auto": false}, // or it would answer from a summary of the code
		"agent": object{agentName: object{
			"mode": "primary", "prompt": "{file:" + filepath.ToSlash(run.path("system.md")) + "}",
			// The last rule that matches wins, and keys are written in order.
			"permission": object{"*": "deny", toolServerName + "_*": "allow"},
		}},
	})
	return invocation{
		args: append([]string{"run", "--pure", "--format=json", "--agent=" + agentName, "--title=gh-grippy"}, run.modelFlag()...),
		env: []string{
			"OPENCODE_CONFIG_CONTENT=" + string(settings),
			"OPENCODE_DISABLE_PROJECT_CONFIG=1", "OPENCODE_DISABLE_CLAUDE_CODE=1", "OPENCODE_DISABLE_EXTERNAL_SKILLS=1",
		},
	}, errors.Join(err, run.write("system.md", run.system))
}

type opencodeEvent struct {
	Type string
	Part struct {
		Text, Reason string
		Tokens       struct {
			Input, Output, Reasoning int
			Cache                    struct{ Read, Write int }
		}
	}
	Error struct {
		Name string
		Data struct {
			Message    string
			StatusCode int
		}
	}
}

func readOpencode(output []byte) (llm.Reply, error) {
	var reply llm.Reply
	outcome := errNoAnswer
	for _, event := range events[opencodeEvent](output) {
		switch event.Type {
		case "step_start":
			reply.Text = ""
			outcome = errUnfinished
		case "text":
			reply.Text += event.Part.Text
		case "step_finish":
			tokens := event.Part.Tokens
			reply.Usage.InputTokens += tokens.Input + tokens.Cache.Read + tokens.Cache.Write
			reply.Usage.OutputTokens += tokens.Output + tokens.Reasoning
			outcome = opencodeOutcome(event.Part.Reason)
		case "error":
			failure := event.Error
			if failure.Name == "ContextOverflowError" {
				failure.Data.Message = "prompt is too long"
			}
			if failure.Name == "ProviderAuthError" {
				failure.Data.Message = "not logged in"
			}
			return reply, &fault{status: failure.Data.StatusCode, message: cmp.Or(failure.Data.Message, failure.Name)}
		}
	}
	return reply, outcome
}

func opencodeOutcome(reason string) error {
	switch reason {
	case "stop":
		return nil
	case "content-filter":
		return llm.ErrRefused
	}
	return stopped(reason)
}
