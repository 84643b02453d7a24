package scenario

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/testkit/agents"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
)

// An mcpClient is the SDK's own, talking to the real binary.
type mcpClient struct {
	t *testing.T
	*mcp.ClientSession
}

type arguments = map[string]any

func connectMCP(t *testing.T, u user, flags ...string) mcpClient {
	t.Helper()
	transport := &mcp.CommandTransport{Command: u.Command(append([]string{"mcp"}, flags...)...)}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Errorf("the server did not end cleanly with its input: %v", err)
		}
	})
	return mcpClient{t, session}
}

func (c mcpClient) try(tool string, args arguments) (text string, failed bool) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		c.t.Fatalf("%s: %v", tool, err)
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func (c mcpClient) call(tool string, args arguments) string {
	c.t.Helper()
	text, failed := c.try(tool, args)
	if failed {
		c.t.Fatalf("%s: %s", tool, text)
	}
	return text
}

func (c mcpClient) finding(tool string, args arguments) (f report.Shown) {
	c.t.Helper()
	if err := json.Unmarshal([]byte(c.call(tool, args)), &f); err != nil {
		c.t.Fatal(err)
	}
	return f
}

// argumentsFor picks those that a tool takes.
func argumentsFor(tool *mcp.Tool, values arguments) arguments {
	args := arguments{}
	for name := range tool.InputSchema.(map[string]any)["properties"].(map[string]any) {
		if value, ok := values[name]; ok {
			args[name] = value
		}
	}
	return args
}

func TestOverMCPAnAgentReadsAddsRepliesAndClaims(t *testing.T) {
	t.Parallel()
	repo := meanRepo(t)
	u := newUser(t).In(repo.Dir)
	mine := decode[report.Finding](u.Run("add", "--json", "--path", "mean.py", "--line", "3", "--body", "Guard the empty list."))
	c := connectMCP(t, u, "--as", "claude")

	wantText(t, c.call("brief", nil), mine.ID, "Guard the empty list.")
	wantText(t, c.call("diff", nil), `"mean.py" modified`, "total / len(values)")
	wantText(t, c.call("function_body", arguments{"name": "mean"}), "total / len(values)")
	wantText(t, c.call("find", arguments{"name": "mean"}), `"path":"mean.py"`)

	added := c.finding("add_finding", arguments{"path": "mean.py", "line": 2, "body": "Floats lose precision.", "severity": "Low"})
	if added.Source != "agent" || *added.Origin != "claude" || added.Decision != "proposed" {
		t.Errorf("added %+v", added)
	}
	c.call("reply", arguments{"id": mine.ID, "body": "Should it be 0?"})
	repo.Write("mean.py", strings.Replace(meanAfter, "len(values)", "max(len(values), 1)", 1))
	if claimed := c.finding("claim_fixed", arguments{"id": mine.ID, "body": "Guarded."}); claimed.Status != "unverified" {
		t.Errorf("claimed %+v", claimed)
	}
	wantText(t, c.call("read_file", arguments{"path": "mean.py"}), "max(len(values), 1)")
	wantText(t, c.call("list_findings", nil), mine.ID, added.ID)
	u.Run("show", mine.ID).Prints("claude replied", "Should it be 0?", "claude says that it is fixed")

	for _, bad := range []struct {
		tool string
		args arguments
		says string
	}{
		{"show_finding", arguments{"id": "nosuch"}, "list_findings"},
		{"reply", arguments{"id": mine.ID}, "body"},
		{"reply", arguments{"id": mine.ID, "body": " "}, "body is empty"},
		{"add_finding", arguments{"body": "x", "path": "mean.py", "line": 99}, "99"},
		{"add_finding", arguments{"body": "x", "path": "mean.py", "line": 1, "side": "up"}, "RIGHT"},
		{"add_finding", arguments{"body": "x", "severity": "grave"}, "critical"},
		{"add_finding", arguments{"body": "x", "decision": "accepted"}, "decision"},
		{"read_file", arguments{"path": "mean.py", "line": "one"}, "integer"},
		{"diff", arguments{"path": "other.py"}, "does not touch"},
		{"diff", arguments{"target": "yesterday"}, "not a pull request or a range"},
	} {
		if text, failed := c.try(bad.tool, bad.args); !failed || !strings.Contains(text, bad.says) {
			t.Errorf("%s %v gave %q", bad.tool, bad.args, text)
		}
	}
}

func TestOverMCPAnAgentWaitsForTheUsersBrief(t *testing.T) {
	t.Parallel()
	u := newUser(t).In(meanRepo(t).Dir)
	u.Run("add", "--path", "mean.py", "--line", "3", "--body", "Guard the empty list.")
	c := connectMCP(t, u, "--as", "claude")
	if text, failed := c.try("await_review", arguments{"timeout_seconds": 1}); !failed || !strings.Contains(text, "wait again") {
		t.Errorf("with nobody there: %s", text)
	}

	screen := u.Open("--no-model").Sees("Guard the empty list")
	answered := make(chan *mcp.CallToolResult)
	go func() {
		result, _ := c.CallTool(t.Context(), &mcp.CallToolParams{Name: "await_review"})
		answered <- result
	}()
	screen.Sees("claude is waiting")
	c.call("list_findings", nil) // other tools work meanwhile
	u.Run("dispatch", "--yes")
	wantText(t, (<-answered).Content[0].(*mcp.TextContent).Text, "Guard the empty list.")
	screen.Quit()
}

func TestOverMCPNoToolShowsASecretOrAnIgnoredFile(t *testing.T) {
	t.Parallel()
	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	repo := gitrepo.New(t).Write(".grippy.yml", "ignore: [private.py]\n").Write("private.py", "").Write("open.py", "")
	repo.Commit("Begin")
	repo.Write("private.py", "def connect():\n    return KEPT_BACK\n").Write("open.py", "def connect():\n    return \""+token+"\"\n")
	commit := repo.Commit("Connect")
	const target = "HEAD~..HEAD"
	u := newUser(t).In(repo.Dir)
	c := connectMCP(t, u)
	listed, err := c.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}

	var all strings.Builder
	for _, path := range []string{"private.py", "open.py"} {
		suggestion := map[string]string{"private.py": "return not KEPT_BACK", "open.py": "return " + token}[path]
		added := u.Run("add", target, "--json", "--path", path, "--line", "2", "--body", "Why "+token+"?", "--suggest", suggestion)
		values := arguments{
			"target": target, "id": decode[report.Finding](added).ID, "path": path, "line": 2,
			"name": "connect", "word": "return", "commit": commit, "body": "Seen.", "all": true,
		}
		for _, tool := range listed.Tools {
			if tool.Name == "await_review" {
				continue // it would wait for the user
			}
			text := c.call(tool.Name, argumentsFor(tool, values))
			if strings.Contains(text, token) || strings.Contains(text, "KEPT_BACK") {
				t.Errorf("%s gave %s", tool.Name, text)
			}
			all.WriteString(text)
		}
	}
	wantText(t, all.String(), `return "[secret]"`, `"origin":"agent"`)
}

func TestRealAgentsUseTheMCPServer(t *testing.T) {
	for _, kind := range agents.Kinds {
		t.Run(string(kind), func(t *testing.T) {
			repo := meanRepo(t)
			agent := agents.New(t, kind, repo.Dir)
			u := newUser(t).In(repo.Dir)
			// Not every agent passes its variables on to a server.
			server := slices.Concat([]string{"env"}, u.Env, []string{binary(t), "mcp", "--as", string(kind)})
			ask := []string{"exec", "-c", "mcp_servers.grippy.required=true", "Review it."}
			switch kind {
			case agents.Claude:
				ask = []string{"-p", "Review it.", "--allowedTools", "mcp__grippy"}
				agent.Call("ToolSearch", arguments{"query": "select:mcp__grippy__add_finding"}) // it loads a tool only when asked
			case agents.Opencode:
				ask = []string{"run", "Review it."}
			}
			agent.CallMCP("grippy", "add_finding", arguments{"path": "mean.py", "line": 3, "body": "It can be empty."})
			for _, args := range [][]string{append([]string{"mcp", "add", "grippy", "--"}, server...), ask} {
				if output, err := agent.Command(args...).CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, output)
				}
			}
			if f := u.List().One(t, "It can be empty."); f.Source != "agent" {
				t.Errorf("%+v", f)
			}
		})
	}
}
