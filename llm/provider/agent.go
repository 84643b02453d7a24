package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/llm"
)

// An AgentProgram is a coding agent that can be the model.
type AgentProgram struct {
	// Name is the program's, and what Config.Model calls it.
	Name string
	// Title is what its maker calls it.
	Title string
}

// An agentKind is what sets one coding agent apart.
type agentKind struct {
	AgentProgram
	npmPackage string
	signIn     string // a command
	// prepare writes the files that a run needs, and returns how to start it.
	prepare func(context.Context, *agentRun) (invocation, error)
	// read finds the answer in what it printed. A failure that it reports is a *fault.
	read func(output []byte) (llm.Reply, error)
}

func agentKinds() []agentKind {
	return []agentKind{
		{AgentProgram{"claude", "Claude Code"}, "@anthropic-ai/claude-code", "claude auth login", prepareClaude, readClaude},
		{AgentProgram{"codex", "Codex"}, "@openai/codex", "codex login", new(codex).prepare, readCodex},
		{AgentProgram{"opencode", "opencode"}, "opencode-ai", "opencode auth login", prepareOpencode, readOpencode},
	}
}

// InstalledAgents lists the coding agents on the PATH. It runs none of them.
func InstalledAgents() []AgentProgram {
	var installed []AgentProgram
	for _, kind := range agentKinds() {
		if _, err := exec.LookPath(kind.Name); err == nil {
			installed = append(installed, kind.AgentProgram)
		}
	}
	return installed
}

// An agent answers each request in a process of its own.
type agent struct {
	agentKind
	info    llm.Info
	program string
	model   string // empty for the agent's own choice
	timeout time.Duration
}

func openAgent(c Config) (llm.Client, error) {
	if c.Model == "" {
		installed := InstalledAgents()
		if len(installed) == 0 {
			return nil, agentErrorf(llm.ErrNoModel, "no coding agent is on the PATH; install Claude Code, Codex or opencode, or choose another provider")
		}
		c.Model = installed[0].Name
	}
	name, model, _ := strings.Cut(c.Model, "/")
	kinds := agentKinds()
	at := slices.IndexFunc(kinds, func(kind agentKind) bool { return strings.EqualFold(kind.Name, name) })
	if at < 0 {
		return nil, agentErrorf(llm.ErrNoModel, "%q is no coding agent; set model to claude, codex or opencode, or to one of them and its model, as in claude/opus", name)
	}
	kind := kinds[at]
	program, err := exec.LookPath(kind.Name)
	if err != nil {
		return nil, agentErrorf(llm.ErrNoModel, "%s is not on the PATH; install it with `npm install -g %s`", kind.Title, kind.npmPackage)
	}
	info := llm.Info{Provider: Agent, Model: c.Model, Host: kind.Title + "'s provider", Tools: true, RunsTools: true}
	return &agent{agentKind: kind, info: c.vendorLimits(info), program: program, model: model, timeout: c.Timeout}, nil
}

func (a *agent) Info() llm.Info { return a.info }

// Chat tries once, since an agent repeats its own requests.
func (a *agent) Chat(parent context.Context, request llm.Request) (llm.Reply, error) {
	if len(request.Tools) > 0 && request.Serve == nil {
		return llm.Reply{}, llm.ErrNoTools
	}
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	// A lookup ends one call of the agent's model, and begins the next.
	watchdog := time.AfterFunc(a.timeout, func() { cancel(llm.ErrTimeout) })
	defer watchdog.Stop()

	reply, err := a.ask(ctx, request, func() { watchdog.Reset(a.timeout) })
	switch {
	case err == nil:
		reply.Role = llm.Assistant
		reply.Text = withoutThought(reply.Text)
		return reply, nil
	case parent.Err() != nil:
		err = parent.Err()
	case errors.Is(context.Cause(ctx), llm.ErrTimeout):
		err = agentErrorf(llm.ErrTimeout, "%s gave no answer in %s and was stopped; see whether `%s` answers by itself, or raise model_timeout", a.Title, a.timeout, a.Name)
	default:
		err = a.explain(err)
	}
	return llm.Reply{Usage: reply.Usage}, err
}

func (a *agent) ask(ctx context.Context, request llm.Request, lookedUp func()) (llm.Reply, error) {
	run, err := newAgentRun(a.program, a.model)
	if err != nil {
		return llm.Reply{}, err
	}
	defer os.RemoveAll(run.folder)
	run.system = cmp.Or(request.System, "Answer in plain text.")
	if len(request.Tools) > 0 {
		run.tools, err = serveTools(ctx, request, lookedUp)
		if err != nil {
			return llm.Reply{}, err
		}
		defer run.tools.close()
		run.system += fmt.Sprintf("\n\nYour tools are those of the MCP server %s. You have no other access to files.", toolServerName)
	}
	call, err := a.prepare(ctx, run)
	if err != nil {
		return llm.Reply{}, err
	}
	call.input = transcript(request.Messages)
	output, runErr := run.execute(ctx, call)
	if errors.Is(runErr, errTooMuchOutput) {
		return llm.Reply{}, runErr
	}
	reply, err := a.read(output)
	if _, reported := errors.AsType[*fault](err); reported {
		return reply, err
	}
	if errors.Is(err, errNoAnswer) {
		err = fmt.Errorf("%w: %s", err, firstWords(output))
	}
	if len(reply.Text) > maxAnswerBytes {
		err = llm.ErrAnswerCut
	}
	return reply, cmp.Or(runErr, err)
}

// transcript puts a conversation into one prompt, which is all that an agent takes.
func transcript(messages []llm.Message) string {
	if len(messages) == 1 {
		return messages[0].Text
	}
	var text strings.Builder
	for _, message := range messages {
		fmt.Fprintf(&text, "<%s>\n%s\n</%[1]s>\n", message.Role, message.Text)
	}
	return text.String()
}
