package dispatch

import (
	"context"
	"errors"
	"io"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

func (f *feature) choosePane() {
	widget.Prompt(f.w, "The agent's tmux pane, such as %3 or work:1.2", f.tmuxPane, func(pane string) {
		f.tmuxPane = pane
		f.refresh(nil)
	})
}

// dispatch sends the selected group of the brief as it is on screen.
func (f *feature) dispatch() {
	shown := f.brief
	options := agent.DispatchOptions{Pane: f.tmuxPane, Group: f.rows[f.list.Cursor()].group}
	f.busy = true
	ui.Go(f.w, func(ctx context.Context) (agent.Dispatch, error) {
		d, err := agent.PlanDispatch(ctx, f.w.Session, shown, options)
		if err == nil && !d.RunsCommand() {
			err = agent.Send(ctx, f.w.Session, d, agent.Streams{})
		}
		return d, err
	}, func(d agent.Dispatch, err error) {
		if err != nil || !d.RunsCommand() {
			f.dispatched(d, err)
			return
		}
		f.w.Command(tea.Exec(&agentRun{session: f.w.Session, dispatch: d}, func(err error) tea.Msg {
			f.w.Post(func() { f.dispatched(d, err) })
			return nil
		}))
	})
}

func (f *feature) dispatched(d agent.Dispatch, err error) {
	f.busy = false
	switch {
	case errors.Is(err, agent.ErrNoAgent):
		if f.w.Focused() == f.pane {
			f.choosePane()
		}
		f.w.Warn("Name your agent's tmux pane, or set agent.command in the settings.")
	case err != nil:
		f.w.Fail(err)
	default:
		f.tmuxPane = ""
		f.w.Notify("Handed to " + d.Agent() + ".")
		if d.Group == d.Groups {
			f.w.Close(f.pane)
		}
		f.refresh(func() { f.list.Select(f.firstRowOf(f.brief.NextGroup())) })
	}
}

// An agentRun lends the terminal to the agent's command.
type agentRun struct {
	session  *app.Session
	dispatch agent.Dispatch
	streams  agent.Streams
}

func (r *agentRun) SetStdin(in io.Reader)   { r.streams.In = in }
func (r *agentRun) SetStdout(out io.Writer) { r.streams.Out = out }
func (r *agentRun) SetStderr(out io.Writer) { r.streams.Err = out }

// Run is not cancelled: while the agent has the terminal, ctrl+c is the agent's.
func (r *agentRun) Run() error {
	return agent.Send(context.Background(), r.session, r.dispatch, r.streams)
}
