package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/inbox"
	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/watch"
)

const minWatchInterval = time.Second

type watcher struct {
	env      *env
	out      *output
	interval time.Duration

	app      *app.App
	settings config.Watch
	// warned holds the lasting problems that the user has been told of.
	warned map[string]bool
	// waiting holds the events whose agent was asking a question when they came.
	waiting []watch.Event
}

func newWatchCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch",
		Short: "Print and announce news of your pull requests",
		Long: `Poll your hosts until interrupted, and print a line for each event. On a pull request
of yours: changes_requested, commented, replied, approved, checks_failing and
checks_passing. On others': review_requested, and pushed or replied once you have
reviewed. What is already so at the start is no event.

The watch.* settings choose notifications, sounds and whether an event is passed
to your agent's tmux pane. A change to them applies at the next poll.`,
		Example: `  gh grippy watch
  gh grippy watch --interval 30s --jq 'select(.kind == "pushed") | .url'`,
		Args: cobra.NoArgs,
	}
	w := &watcher{env: e, out: addOutput(e, cmd), warned: map[string]bool{}}
	cmd.Flags().DurationVar(&w.interval, "interval", time.Minute, "the time between polls, at least 1s")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if w.interval < minWatchInterval {
			return fmt.Errorf("--interval %s is too short; the least is %s", w.interval, minWatchInterval)
		}
		w.app, err = e.app(cmd.Context())
		if err != nil {
			return err
		}
		w.settings = w.app.Settings.Watch
		return w.run(cmd.Context())
	}
	return cmd
}

func (w *watcher) run(ctx context.Context) error {
	hosts, err := inbox.Hosts(ctx, w.app)
	if err != nil {
		return err
	}
	begun := map[string]bool{}
	return inbox.Watch(ctx, w.app, hosts, w.interval, func(poll inbox.Poll) error {
		where := ""
		if len(hosts) > 1 {
			where = " on " + poll.Host
		}
		if poll.Err != nil {
			w.env.tell("The poll%s failed, and the next is in %s: %v", where, poll.Pause.Round(time.Second), poll.Err)
		} else if !begun[poll.Host] {
			begun[poll.Host] = true
			w.env.tell("Watching your pull requests%s every %s.", where, w.interval)
			w.tellHidden(ctx)
		}
		return w.announce(ctx, poll.Events)
	})
}

func (w *watcher) announce(ctx context.Context, events []watch.Event) error {
	if settings, err := w.env.settings(); err != nil {
		w.warnOnce("The settings stay as they were", err)
	} else {
		w.settings = settings.Watch
	}
	for _, event := range events {
		if err := w.print(event); err != nil {
			return err
		}
	}
	w.respond(ctx, events)
	if err := alert(events, w.settings); err != nil {
		w.warnOnce("The desktop could not be told", err)
	}
	return nil
}

func (w *watcher) print(e watch.Event) error {
	if w.out.wantsJSON() {
		return w.out.printJSON(report.NewEvent(e), "")
	}
	_, err := fmt.Fprintf(w.env.stdout, "%s  %-17s  %s  %s\n", time.Now().Format(time.TimeOnly), e.Kind, inbox.Name(e.Ref), safetext.Line(e.Title))
	return err
}

func (w *watcher) warnOnce(what string, err error) {
	if message := fmt.Sprintf("%s: %v", what, err); !w.warned[message] {
		w.warned[message] = true
		w.env.tell("%s", message)
	}
}

// respond passes events on to their agents, after those that had to wait.
func (w *watcher) respond(ctx context.Context, events []watch.Event) {
	earlier := slices.DeleteFunc(w.waiting, func(old watch.Event) bool {
		return slices.ContainsFunc(events, func(event watch.Event) bool { return event.Ref == old.Ref && event.Kind == old.Kind })
	})
	w.waiting = nil
	for i, event := range slices.Concat(earlier, events) {
		pane, err := agent.Respond(ctx, w.app, event, w.settings)
		switch {
		case errors.Is(err, agent.ErrAsking):
			w.waiting = append(w.waiting, event)
			if i >= len(earlier) {
				w.env.tell("%s: %v. The prompt is kept for the next poll.", event.Ref, err)
			}
		case err != nil:
			w.env.tell("%s: %v. The prompt was: %s", event.Ref, err, watch.Prompt(event, string(agent.Unnamed)))
		case pane != "":
			w.env.tell("%s: told the agent in %s.", event.Ref, pane)
		}
	}
}

// tellHidden names the pull requests of which no news will come.
func (w *watcher) tellHidden(ctx context.Context) {
	if listed, err := inbox.Stored(ctx, w.app); err == nil && listed.Hidden != "" && !w.warned[listed.Hidden] {
		w.warned[listed.Hidden] = true
		w.env.tell("%s", listed.Hidden)
	}
}
