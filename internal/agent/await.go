package agent

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/pane"
	"github.com/gh-grippy/gh-grippy/internal/record"
)

// Unnamed is the name of an agent that gave none.
const Unnamed record.Actor = "agent"

// How often a waiting agent looks at the store, and at the pane that it opened.
const storeInterval, paneInterval = 100 * time.Millisecond, time.Second

// AwaitOptions say how an agent waits.
type AwaitOptions struct {
	// Timeout is no limit when it is zero.
	Timeout time.Duration
	// Tell, if set, gets sentences for whoever reads the agent's messages.
	Tell func(string)
}

// A noBriefError says why a wait ended with no brief.
type noBriefError string

func (e noBriefError) Error() string { return string(e) }
func (noBriefError) Unwrap() error   { return app.ErrCancelled }

const (
	errUserLeft noBriefError = "the user left without handing over a brief; do not wait again unless they ask"
	errTimedOut noBriefError = "no brief came in time; wait again to give the user longer"
)

// Await asks the user for a review, and returns the brief that they dispatch. If
// they leave without, or time runs out, the error is an app.ErrCancelled.
func Await(ctx context.Context, s *app.Session, o AwaitOptions) (brief.Brief, error) {
	if o.Tell == nil {
		o.Tell = func(string) {}
	}
	waiting := ctx
	if o.Timeout > 0 {
		var cancel context.CancelFunc
		waiting, cancel = context.WithTimeoutCause(ctx, o.Timeout, errTimedOut)
		defer cancel()
	}
	if other, _ := s.Record.Waiting(ctx); other.IsAgent() { // an error shows below
		o.Tell(fmt.Sprintf("%s is waiting already, and gets the next brief; this waits for the one after.", other))
	}
	end, err := s.Record.BeginWaiting(waiting, cmp.Or(s.App.Actor, Unnamed))
	if err != nil {
		return brief.Brief{}, cmp.Or(context.Cause(waiting), err)
	}
	stopped := watchForAnswer(waiting, s, askUser(ctx, s, o))
	// A brief that came at the last moment counts.
	waiter, err := end()
	if err == nil && waiter.Brief != nil {
		waiter.Brief.Agent = string(waiter.Agent)
		return *waiter.Brief, nil
	}
	return brief.Brief{}, cmp.Or[error](err, context.Cause(waiting), stopped, errUserLeft)
}

// askUser opens the workbench if it can, and returns the pane if it did.
func askUser(ctx context.Context, s *app.Session, o AwaitOptions) pane.Pane {
	label := s.Target().Label
	if s.Record.InWorkbench() {
		o.Tell(fmt.Sprintf("Waiting for the user's review of %s, in the workbench that they have open.", label))
		return pane.Pane{}
	}
	if pane.InTmux() {
		opened, err := openWorkbench(ctx, s.Arguments())
		if err == nil {
			o.Tell(fmt.Sprintf("Waiting for the user's review of %s, in tmux pane %s.", label, opened.ID))
			return opened
		}
		o.Tell(fmt.Sprintf("No tmux pane could be opened: %v.", err))
	}
	command := strings.Join(append([]string{"gh grippy"}, s.Arguments()...), " ")
	o.Tell(fmt.Sprintf("Waiting for the user's review of %s. Ask them to run `%s` in this folder; B and then ctrl+s hands it over.", label, command))
	return pane.Pane{}
}

// openWorkbench passes on what finds the same store and settings. The pane is
// the user's, so it does not get the agent's name.
func openWorkbench(ctx context.Context, args []string) (pane.Pane, error) {
	program, err := os.Executable()
	if err != nil {
		return pane.Pane{}, err
	}
	env := []string{Variable + "=", "XDG_DATA_HOME=" + os.Getenv("XDG_DATA_HOME"), "XDG_CONFIG_HOME=" + os.Getenv("XDG_CONFIG_HOME")}
	for _, name := range strings.Fields("HOME PATH GH_CONFIG_DIR GH_HOST GH_REPO GRIPPY_PROVIDER GRIPPY_MODEL OLLAMA_HOST") {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	return pane.Open(ctx, env, program, args...)
}

// watchForAnswer returns once the user has answered, or has closed the pane and
// every other workbench.
func watchForAnswer(ctx context.Context, s *app.Session, opened pane.Pane) error {
	storeTicks := time.Tick(storeInterval)
	paneTicks := time.Tick(paneInterval)
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-storeTicks:
			if over, err := s.Record.WaitIsOver(ctx); over || err != nil {
				return err
			}
		case <-paneTicks:
			if opened.ID != "" && opened.Closed(ctx) && !s.Record.InWorkbench() {
				return nil
			}
		}
	}
}
