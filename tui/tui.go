// Package tui is the workbench: the terminal interface of gh grippy.
//
// When either entry point returns, everything that the user typed or decided
// is on disk and the terminal is as it was, whether they quit, a signal came or
// the program panicked.
package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// slowOpen is how long opening may take before the user is told of it.
const slowOpen = 400 * time.Millisecond

// Run opens the workbench on what the request names, until the user leaves.
func Run(ctx context.Context, a *app.App, req app.Request) error {
	req.PreferStored = true
	return run(ctx, a, func() (*app.Session, error) {
		if req.Target != "" {
			defer time.AfterFunc(slowOpen, func() {
				fmt.Fprintf(os.Stderr, "Opening %s…\n", safetext.Line(safetext.MaskTokens(req.Target)))
			}).Stop()
		}
		return a.Open(ctx, req, app.Listed)
	})
}

// Inbox opens the list of pull requests that wait for the user, until they leave.
func Inbox(ctx context.Context, a *app.App) error {
	return run(ctx, a, func() (*app.Session, error) { return nil, nil })
}

func run(ctx context.Context, a *app.App, open func() (*app.Session, error)) error {
	paceCollector()
	if len(a.Settings.Keys) > 0 {
		if err := keys.Check(allBindings(), a.Settings.Keys); err != nil {
			return fmt.Errorf("the setting keys: %w", err)
		}
	}
	// Inside tmux this runs a program, so it goes on beside git.
	detected := make(chan colorprofile.Profile, 1)
	go func() { detected <- colorprofile.Detect(os.Stdout, os.Environ()) }()
	session, err := open()
	if err != nil {
		return err
	}
	profile := <-detected

	// Bubble Tea handles an interrupt and a request to end, but not a closed window.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP)
	defer stop()
	r := &root{ctx: ctx, app: a, theme: theme.New(a.Settings.Theme != "light", profile)}
	r.push(session)
	return r.serve()
}

// serve holds the terminal until the user leaves, and then closes every screen.
func (r *root) serve() error {
	program := tea.NewProgram(r, tea.WithContext(r.ctx), tea.WithFPS(framesPerSecond), tea.WithColorProfile(r.theme.Profile))
	raiseFrameRate(program)
	_, err := program.Run()
	if errors.Is(err, tea.ErrInterrupted) || errors.Is(err, context.Canceled) {
		err = app.ErrCancelled
	}
	for len(r.screens) > 0 {
		r.pop()
	}
	fmt.Fprint(os.Stderr, r.parting)
	return errors.Join(err, r.err)
}
