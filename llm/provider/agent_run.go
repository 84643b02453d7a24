package provider

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// maxAgentOutput bounds what an agent prints, which repeats what it looks up.
const maxAgentOutput = 32 << 20

// stopGrace is how long an agent has to end by itself, once it is told to.
const stopGrace = time.Second

var errTooMuchOutput = fmt.Errorf("it printed more than the limit of %d MiB", maxAgentOutput>>20)

// An agentRun is one request to an agent.
type agentRun struct {
	program, model string
	system         string
	tools          *toolServer // nil when there are none
	// folder holds the run's files, and the empty folder that the agent works in.
	folder string
}

// An invocation says how to start an agent's program.
type invocation struct {
	args, env []string
	input     string
}

type object = map[string]any

func newAgentRun(program, model string) (*agentRun, error) {
	folder, err := os.MkdirTemp("", "gh-grippy-agent-")
	if err != nil {
		return nil, err
	}
	run := &agentRun{program: program, model: model, folder: folder}
	return run, os.Mkdir(run.path("empty"), 0o700)
}

func (r *agentRun) path(name string) string { return filepath.Join(r.folder, name) }

func (r *agentRun) write(name, text string) error {
	return os.WriteFile(r.path(name), []byte(text), 0o600)
}

func (r *agentRun) writeJSON(name string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return r.write(name, string(text))
}

// modelFlag is the same for every agent.
func (r *agentRun) modelFlag() []string {
	if r.model == "" {
		return nil
	}
	return []string{"--model=" + r.model}
}

// execute runs the program, leaves none of its processes, and returns what it
// printed. If it exits with a failure, the error is a *fault with its complaint.
func (r *agentRun) execute(ctx context.Context, call invocation) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stdout := &boundedBuffer{full: cancel}
	stderr := &boundedBuffer{full: cancel}

	cmd := exec.CommandContext(ctx, r.program, call.args...)
	cmd.Dir = r.path("empty")
	cmd.Env = slices.Concat(slices.DeleteFunc(cmd.Environ(), tiesToCaller), r.tools.environment(), call.env)
	cmd.Stdin = strings.NewReader(call.input)
	cmd.Stdout = stdout
	cmd.Stderr = stderr
	cmd.SysProcAttr = detached()
	cmd.Cancel = func() error { return stopTree(cmd.Process) }
	cmd.WaitDelay = stopGrace
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	err := cmd.Wait()
	killRemains(cmd.Process)

	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return stdout.text.Bytes(), nil
	}
	return stdout.text.Bytes(), &fault{message: complaint(stderr.text.String(), err)}
}

// tiesToCaller picks out the variables that would lead an agent back to the
// repository, as a git hook's do, or into the agent that ran this program.
func tiesToCaller(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return strings.HasPrefix(name, "GIT_") || slices.Contains([]string{"OLDPWD", "CLAUDECODE", "CLAUDE_CODE_SSE_PORT"}, name)
}

// complaint is what a failed program said last, from its first error on.
func complaint(stderr string, exit error) string {
	lines := slices.Collect(strings.Lines(strings.TrimSpace(stderr)))
	if len(lines) == 0 {
		return exit.Error()
	}
	at := slices.IndexFunc(lines, func(line string) bool { return mentions(line, "error") })
	if at < 0 {
		at = len(lines) - 1
	}
	return strings.Join(lines[at:], "")
}

// A boundedBuffer calls full when it is given more than maxAgentOutput.
type boundedBuffer struct {
	text bytes.Buffer
	full context.CancelCauseFunc
}

func (b *boundedBuffer) Write(data []byte) (int, error) {
	if b.text.Len()+len(data) > maxAgentOutput {
		b.full(errTooMuchOutput)
		return 0, errTooMuchOutput
	}
	return b.text.Write(data)
}

// events decodes the lines of output that are JSON objects of E's shape.
func events[E any](output []byte) []E {
	var all []E
	for line := range bytes.Lines(output) {
		var event E
		if json.Unmarshal(line, &event) == nil {
			all = append(all, event)
		}
	}
	return all
}
