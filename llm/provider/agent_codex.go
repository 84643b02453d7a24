package provider

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/llm"
)

// codex has no one switch for its tools. They come from its features, the user's
// MCP servers and its catalog of models, so it is asked for each of those, once.
type codex struct {
	mu      sync.Mutex
	off     []string // flags, and nil until they are known
	catalog []byte
}

// unwantedFeatures give Codex a tool, run the user's programs, or wait for ever.
func unwantedFeatures() []string {
	return []string{
		"shell_tool", "unified_exec", "shell_snapshot", "apply_patch_freeform", "js_repl", "view_image", "image_generation",
		"apps", "plugins", "hooks", "codex_hooks", "memories", "goals", "multi_agent", "multi_agent_v2", "config_tools",
		"browser_use", "computer_use", "standalone_web_search", "sleep_tool", "tool_suggest", "request_permissions_tool",
		"skill_mcp_dependency_install", "unbounded_connection_retries",
	}
}

func (c *codex) prepare(ctx context.Context, run *agentRun) (invocation, error) {
	if err := c.learn(ctx, run); err != nil {
		return invocation{}, err
	}
	settings := []string{
		"approval_policy=never", "web_search=disabled", "notify=[]", "agents.enabled=false",
		"project_doc_max_bytes=0", "skills.include_instructions=false",
		"model_instructions_file=" + run.path("system.md"), "model_catalog_json=" + run.path("models.json"),
	}
	if run.tools != nil {
		for _, setting := range []string{"url=" + run.tools.url, "bearer_token_env_var=" + toolTokenVariable, "required=true", "default_tools_approval_mode=approve"} {
			settings = append(settings, "mcp_servers."+toolServerName+"."+setting)
		}
	}
	args := slices.Concat(
		[]string{"exec", "--json", "--ephemeral", "--skip-git-repo-check", "--sandbox=read-only"},
		run.modelFlag(), c.off, configFlags(settings...), []string{"-"},
	)
	return invocation{args: args}, errors.Join(run.write("system.md", run.system), run.write("models.json", string(c.catalog)))
}

func configFlags(settings ...string) []string {
	var flags []string
	for _, setting := range settings {
		flags = append(flags, "-c", setting)
	}
	return flags
}

func (c *codex) learn(ctx context.Context, run *agentRun) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.off != nil {
		return nil
	}
	features, err := codexFeaturesOff(ctx, run)
	if err != nil {
		return err
	}
	servers, err := codexServersOff(ctx, run, features)
	if err != nil {
		return err
	}
	c.catalog, err = codexCatalog(ctx, run)
	if err == nil {
		c.off = slices.Concat(features, servers)
	}
	return err
}

// codexFeaturesOff names only features that are on, since it refuses some others.
func codexFeaturesOff(ctx context.Context, run *agentRun) ([]string, error) {
	listed, err := run.execute(ctx, invocation{args: []string{"features", "list"}})
	if err != nil {
		return nil, err
	}
	var off []string
	for line := range strings.Lines(string(listed)) {
		words := strings.Fields(line)
		if len(words) < 2 || !slices.Contains(unwantedFeatures(), words[0]) {
			continue
		}
		isOn := words[len(words)-1] == "true" && words[1] != "removed"
		if isOn || words[0] == "shell_tool" {
			off = append(off, "features."+words[0]+"=false")
		}
	}
	if !slices.Contains(off, "features.shell_tool=false") {
		return nil, fmt.Errorf("its shell cannot be turned off, since `codex features list` has no shell_tool: %s", firstWords(listed))
	}
	return configFlags(off...), nil
}

func codexServersOff(ctx context.Context, run *agentRun, featuresOff []string) ([]string, error) {
	var servers []struct{ Name string }
	if err := askCodex(ctx, run, &servers, append([]string{"mcp", "list", "--json"}, featuresOff...)); err != nil {
		return nil, err
	}
	var off []string
	for _, server := range servers {
		off = append(off, "mcp_servers."+server.Name+".enabled=false")
	}
	return configFlags(off...), nil
}

// codexCatalog is its list of models, less the tools that come with each.
func codexCatalog(ctx context.Context, run *agentRun) ([]byte, error) {
	var catalog struct {
		Models []map[string]json.RawMessage `json:"models"`
	}
	if err := askCodex(ctx, run, &catalog, []string{"debug", "models"}); err != nil {
		return nil, err
	}
	for _, model := range catalog.Models {
		if model != nil {
			model["apply_patch_tool_type"] = json.RawMessage("null")
			model["experimental_supported_tools"] = json.RawMessage("[]")
		}
	}
	return json.Marshal(catalog)
}

func askCodex(ctx context.Context, run *agentRun, answer any, args []string) error {
	output, err := run.execute(ctx, invocation{args: args})
	if err == nil && json.Unmarshal(output, answer) != nil {
		return fmt.Errorf("%w: %s", errNoAnswer, firstWords(output))
	}
	return err
}

type codexEvent struct {
	Type  string
	Item  struct{ Type, Text string }
	Error struct{ Message string }
	Usage llm.Usage
}

func readCodex(output []byte) (llm.Reply, error) {
	var reply llm.Reply
	for _, event := range events[codexEvent](output) {
		switch event.Type {
		case "item.completed":
			if event.Item.Type == "agent_message" {
				reply.Text = event.Item.Text
			}
		case "turn.failed":
			return reply, faultIn([]byte(event.Error.Message))
		case "turn.completed":
			reply.Usage = event.Usage
			return reply, nil
		}
	}
	return reply, errNoAnswer
}
