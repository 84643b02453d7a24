package dispatch

import (
	"context"
	"errors"
	"io"
	"path/filepath"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/pane"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// choosePane offers the panes that may hold an agent, or else asks for a name.
func (f *feature) choosePane() {
	var panes []pane.Candidate
	f.w.Write(func(ctx context.Context) error {
		panes, _ = pane.Candidates(ctx) // a name can still be typed
		return nil
	}, func() {
		if len(panes) == 0 {
			f.askPane()
			return
		}
		var choices []widget.Choice
		for _, p := range panes {
			choices = append(choices, widget.Choice{Label: widget.Join("  ", p.Program, p.Name, p.ID), Detail: filepath.Base(p.Dir)})
		}
		choices = append(choices, widget.Choice{Label: "No pane: use agent.command", Dim: true}, widget.Choice{Label: "Another, by its name", Dim: true})
		widget.Pick(f.w, "The agent's tmux pane", choices, func(i int) {
			switch {
			case i < len(panes):
				f.usePane(panes[i].ID)
			case i == len(panes):
				f.usePane(agent.NoPane)
			default:
				f.askPane()
			}
		})
	})
}

func (f *feature) askPane() {
	widget.Prompt(f.w, "The agent's tmux pane, such as %3 or work:1.2", f.tmuxPane, f.usePane)
}

func (f *feature) usePane(name string) {
	f.tmuxPane = name
	f.refresh(nil)
}

// copy takes a group that has been sent too, since a clipboard is easily overwritten.
func (f *feature) copy() {
	group := f.brief.Groups[f.rows[f.list.Cursor()].group-1]
	f.dispatch(agent.DispatchOptions{ByHand: true, Again: group.Dispatched})
}

// dispatch sends the selected group of the brief as it is on screen.
func (f *feature) dispatch(options agent.DispatchOptions) {
	shown := f.brief
	options.Pane = f.tmuxPane
	options.Group = f.rows[f.list.Cursor()].group
	f.busy = true
	ui.Go(f.w, func(ctx context.Context) (agent.Dispatch, error) {
		d, err := agent.PlanDispatch(ctx, f.w.Session, shown, options)
		if err == nil && !d.RunsCommand() {
			_, err = agent.Send(ctx, f.w.Session, d, agent.Streams{})
		}
		return d, err
	}, func(d agent.Dispatch, err error) {
		if err == nil && d.RunsCommand() {
			f.run(d)
			return
		}
		f.dispatched(d, err)
		if err == nil && options.ByHand {
			// Not every terminal lets a program copy.
			f.w.Command(tea.SetClipboard(d.Brief.Markdown()))
			f.w.Notify("Copied the brief. If nothing pastes, `gh grippy brief` prints it.")
		}
	})
}

// run lends the terminal to the agent's command, and then shows its edits.
func (f *feature) run(d agent.Dispatch) {
	run := &agentRun{session: f.w.Session, dispatch: d}
	f.w.Command(tea.Exec(run, func(err error) tea.Msg {
		f.w.Post(func() {
			f.dispatched(d, err)
			if run.outcome.Warning != "" {
				f.w.Warn(run.outcome.Warning)
			}
			if err != nil || f.w.State.PullRequest != nil { // whose new head is offered, as ever
				f.offerOutput()
				f.w.Send(tea.FocusMsg{})
				return
			}
			f.w.Send(ui.Reopen{})
		})
		return nil
	}))
}

func (f *feature) dispatched(d agent.Dispatch, err error) {
	f.busy = false
	switch {
	case errors.Is(err, agent.ErrNoAgent):
		if f.w.Focused() == f.pane {
			f.choosePane()
		}
		f.w.Warn("Name your agent's tmux pane, or set agent.command in the settings.")
	case errors.Is(err, agent.ErrAllSent):
		f.w.Warn("All of this has been sent. Press " + f.w.Keys.Key("dispatch-again") + " to send it again.")
	case err != nil:
		f.w.Fail(err)
	default:
		f.tmuxPane = ""
		f.untouched = true
		f.w.Notify("Sent to " + d.Agent() + ".")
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
	outcome  agent.Outcome
}

func (r *agentRun) SetStdin(in io.Reader)   { r.streams.In = in }
func (r *agentRun) SetStdout(out io.Writer) { r.streams.Out = out }
func (r *agentRun) SetStderr(out io.Writer) { r.streams.Err = out }

// Run is not cancelled: while the agent has the terminal, ctrl+c is the agent's.
func (r *agentRun) Run() (err error) {
	r.outcome, err = agent.Send(context.Background(), r.session, r.dispatch, r.streams)
	return err
}
