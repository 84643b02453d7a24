package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// A commandError is a git command's failure, in git's own words.
type commandError struct {
	command, message string
	cause            error
}

func (e *commandError) Error() string {
	if e.message == "" {
		return fmt.Sprintf("git %s: %v", e.command, e.cause)
	}
	return fmt.Sprintf("git %s: %s", e.command, e.message)
}

func (e *commandError) Unwrap() error { return e.cause }

// exitedWithOne reports whether git exited with 1, by which many commands answer "no"
// or "nothing found".
func exitedWithOne(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 1
}

// A command is one run of git.
type command struct {
	*exec.Cmd
	name   string
	stderr bytes.Buffer
}

// command prepares git to run in the root. Settings that even plumbing obeys
// are pinned here.
func (r *Repo) command(ctx context.Context, args ...string) *command {
	pinned := []string{
		"-c", "core.quotePath=true",
		"-c", "core.safecrlf=false",
		"-c", fmt.Sprint("core.bigFileThreshold=", MaxFileBytes),
	}
	c := &command{Cmd: exec.CommandContext(ctx, "git", append(pinned, args...)...), name: args[0]}
	c.Dir = r.Root
	c.Env = r.env
	c.Stderr = &c.stderr
	c.WaitDelay = time.Second // a filter or ssh may outlive git and hold its pipes
	return c
}

func (c *command) explain(ctx context.Context, err error) error {
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("install git from https://git-scm.com/downloads: %w", err)
	}
	return &commandError{c.name, strings.TrimPrefix(strings.TrimSpace(c.stderr.String()), "fatal: "), err}
}

// output runs git to its end. What it printed is returned even if it failed.
func (r *Repo) output(ctx context.Context, args ...string) ([]byte, error) {
	return r.outputWithInput(ctx, nil, args...)
}

// outputWithInput is output for a command that reads standard input.
func (r *Repo) outputWithInput(ctx context.Context, input io.Reader, args ...string) ([]byte, error) {
	c := r.command(ctx, args...)
	c.Stdin = input
	out, err := c.Output()
	return out, c.explain(ctx, err)
}

// line runs a command that prints one line.
func (r *Repo) line(ctx context.Context, args ...string) (string, error) {
	out, err := r.output(ctx, args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// records runs a command that ends each thing it prints with a NUL.
func (r *Repo) records(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.output(ctx, args...)
	return strings.FieldsFunc(string(out), func(c rune) bool { return c == 0 }), err
}

// A process is a git command that outlives the call that started it.
type process struct {
	in  io.WriteCloser
	out *bufio.Reader
	// kill ends the process and any read that waits on it.
	kill func()
	// wait reaps it, once nothing more will be read, and says why it failed.
	wait func() error
}

func (r *Repo) start(args ...string) (*process, error) {
	ctx, cancel := context.WithCancel(context.Background())
	c := r.command(ctx, args...)
	in, inErr := c.StdinPipe()
	out, outErr := c.StdoutPipe()
	if err := errors.Join(inErr, outErr, c.Start()); err != nil {
		defer cancel()
		return nil, c.explain(ctx, err)
	}
	wait := sync.OnceValue(func() error {
		defer cancel()
		return c.explain(ctx, c.Wait())
	})
	return &process{in: in, out: bufio.NewReaderSize(out, 64<<10), kill: cancel, wait: wait}, nil
}

func (p *process) stop() {
	p.kill()
	_ = p.wait() // it can only say that it was killed
}

// failure explains why reading from the process failed.
func (p *process) failure(readErr error) error {
	if err := p.wait(); err != nil {
		return err
	}
	return fmt.Errorf("read from git: %w", readErr)
}

// background starts some work and returns the function that waits for it.
func background[T any](work func() (T, error)) func() (T, error) {
	result := sync.OnceValues(work)
	go func() { _, _ = result() }()
	return result
}
