// Package cli is the command line: one file per command.
//
// Data goes to standard output, and progress and messages to standard error.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// The exit codes.
const (
	exitDone        = 0
	exitError       = 1
	exitCancelled   = 2
	exitFailOn      = 3
	exitNotSignedIn = 4
)

// errFailOn reports findings at or above the severity given to --fail-on.
var errFailOn = errors.New("--fail-on tripped")

// Options are what the program hands to the command line.
type Options struct {
	// Version is empty unless a release build set it.
	Version string
	// Workbench and Inbox take over the terminal until the user leaves.
	Workbench func(context.Context, *app.App, app.Request) error
	Inbox     func(context.Context, *app.App) error
}

// Main runs a command line and returns its exit code.
func Main(args []string, o Options) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// After the first signal has asked for a tidy end, a second one kills.
	context.AfterFunc(ctx, stop)

	e := newEnv(o)
	defer e.close()
	root := newRootCommand(e)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return exitDone
	}
	if ctx.Err() != nil && !errors.Is(err, app.ErrCancelled) {
		err = app.ErrCancelled
	}
	fmt.Fprintln(e.stderr, "gh grippy:", safetext.Block(safetext.MaskTokens(err.Error())))
	return exitCode(err)
}

func exitCode(err error) int {
	switch {
	case errors.Is(err, app.ErrCancelled):
		return exitCancelled
	case errors.Is(err, errFailOn):
		return exitFailOn
	case errors.Is(err, forge.ErrNotSignedIn):
		return exitNotSignedIn
	}
	return exitError
}
