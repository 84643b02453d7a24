package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/cli/go-gh/v2/pkg/term"
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// An env is what every command works with.
type env struct {
	Options
	terminal       term.Term
	stdin          io.Reader
	stdout, stderr io.Writer

	// overrides holds the settings given as flags, by setting name.
	overrides map[string]string
	actor     record.Actor
	opened    *app.App
}

func newEnv(o Options) *env {
	terminal := term.FromEnv()
	return &env{
		Options: o, terminal: terminal, overrides: map[string]string{},
		stdin: terminal.In(), stdout: terminal.Out(), stderr: terminal.ErrOut(),
	}
}

// settings reads the user's settings with the flags on top. With an error they
// are usable, but hold only what was read before it.
func (e *env) settings() (config.Settings, error) {
	settings, err := config.Load()
	for name, value := range e.overrides {
		if err == nil {
			err = settings.Set(name, value)
		}
	}
	return settings, err
}

// app returns the App, which is closed when the command ends.
func (e *env) app(ctx context.Context) (*app.App, error) {
	settings, err := e.settings()
	if err != nil {
		return nil, err
	}
	return e.appWith(ctx, settings)
}

// run returns the RunE of a command that works on the App.
func (e *env) run(work func(ctx context.Context, a *app.App, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		a, err := e.app(cmd.Context())
		if err != nil {
			return err
		}
		return work(cmd.Context(), a, args)
	}
}

// appWith is app for commands that carry on although the settings are wrong.
func (e *env) appWith(ctx context.Context, settings config.Settings) (*app.App, error) {
	if e.opened != nil {
		return e.opened, nil
	}
	dataDir, err := config.DataDir()
	if err != nil {
		return nil, err
	}
	e.opened = app.New(ctx, app.Options{Settings: settings, Actor: e.actor, Dir: ".", DataDir: dataDir, Stdin: e.input(ctx)})
	return e.opened, nil
}

func (e *env) close() {
	if e.opened != nil {
		e.opened.Close()
	}
}

// tell writes one message for the user to standard error.
func (e *env) tell(format string, args ...any) {
	fmt.Fprintln(e.stderr, safetext.Block(fmt.Sprintf(format, args...)))
}

// shortList is how many warnings or files are named before the rest are counted.
const shortList = 10

// tellList writes the first items, one to a line, and counts the rest.
func (e *env) tellList(items []string, limit int) {
	for _, item := range items[:min(len(items), limit)] {
		e.tell("  %s", safetext.Line(item))
	}
	if len(items) > limit {
		e.tell("  and %d more", len(items)-limit)
	}
}
