package tui

import (
	"context"
	"errors"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// root is the Bubble Tea model. It keeps what belongs to the terminal, and a
// stack of screens of which the top one shows.
type root struct {
	ctx           context.Context
	app           *app.App
	theme         *theme.Theme
	width, height int

	screens []*screen
	// next is a change of screen, which waits until the message in hand is done with.
	next     func()
	commands []tea.Cmd
	err      error
	// frame is what View last drew, or empty once that may be out of date.
	frame string
	// parting is said once the terminal is given back.
	parting string
}

// postedMsg says that a screen's background work has something for the loop.
type postedMsg struct{ screen *screen }

func (r *root) Init() tea.Cmd {
	if r.app.Settings.Theme == "auto" {
		r.commands = append(r.commands, tea.RequestBackgroundColor)
	}
	return r.settle()
}

func (r *root) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if len(r.screens) == 0 {
		return r, nil
	}
	// The terminal's answers come in a burst at the start, and seldom change anything.
	switch msg := msg.(type) {
	case tea.EnvMsg:
		return r, nil
	case tea.BackgroundColorMsg:
		r.restyle(msg.IsDark(), r.theme.Profile)
	case tea.ColorProfileMsg:
		r.restyle(r.theme.Dark, msg.Profile)
	case tea.ModeReportMsg:
		r.measure(msg)
	default:
		r.handle(msg)
	}
	return r, r.settle()
}

func (r *root) handle(msg tea.Msg) {
	r.frame = ""
	switch msg := msg.(type) {
	case postedMsg:
		if !msg.screen.closed {
			msg.screen.w.RunPosted()
			r.listen(msg.screen)
		}
	case tea.WindowSizeMsg:
		r.width, r.height = msg.Width, msg.Height
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseMsg:
		r.top().queue(msg)
	default:
		r.top().w.Send(msg)
	}
}

// settle hands out the input that is waiting, changes screen if asked to, and
// gathers the commands that all of that gave rise to.
func (r *root) settle() tea.Cmd {
	for len(r.screens) > 0 {
		if next := r.next; next != nil {
			r.next = nil
			next()
		} else if top := r.top(); !top.takeInput() && !top.navigator.arrive() {
			break
		}
	}
	if len(r.screens) == 0 {
		return tea.Quit
	}
	commands := r.commands
	r.commands = nil
	for _, s := range r.screens {
		commands = append(commands, s.w.Commands())
	}
	return tea.Batch(commands...)
}

func (r *root) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion, ReportFocus: true}
	view.KeyboardEnhancements.ReportEventTypes = true // dictation lasts while its key is held
	if len(r.screens) > 0 {
		if r.frame == "" {
			r.frame = strings.Join(r.top().view(r.width, r.height), "\n")
		}
		view.Content = r.frame
	}
	return view
}

func (r *root) top() *screen { return r.screens[len(r.screens)-1] }

func (r *root) listen(s *screen) {
	r.commands = append(r.commands, func() tea.Msg {
		if !s.w.Wait() {
			return nil
		}
		return postedMsg{s}
	})
}

func (r *root) restyle(dark bool, profile colorprofile.Profile) {
	if dark != r.theme.Dark || profile != r.theme.Profile {
		r.theme = theme.New(dark, profile)
		r.redraw()
	}
}

// measure follows Bubble Tea in taking joined emoji for one character, where
// the terminal says that it can.
func (r *root) measure(report tea.ModeReportMsg) {
	able := report.Value == ansi.ModeReset || report.Value == ansi.ModeSet || report.Value == ansi.ModePermanentlySet
	if report.Mode == ansi.ModeUnicodeCore && able {
		cells.MeasureGraphemes(true)
		r.redraw()
	}
}

func (r *root) redraw() {
	r.frame = ""
	for _, s := range r.screens {
		s.w.Theme = r.theme
		s.w.Send(ui.ThemeChanged{})
	}
}

// push opens a screen on a review, or on the inbox when session is nil.
func (r *root) push(session *app.Session) {
	w := ui.New(r.ctx, r.app, session, r.theme)
	s := newScreen(w, &navigator{root: r, w: w})
	r.screens = append(r.screens, s)
	r.listen(s)
	w.Start()
}

func (r *root) pop() {
	r.err = errors.Join(r.err, r.top().close())
	r.parting = unsent(r.top().w)
	r.screens = r.screens[:len(r.screens)-1]
}

// unsent reminds the user of a review that its author cannot see yet.
func unsent(w *ui.Workbench) string {
	if w.Submitting {
		return fmt.Sprintf("The submit to %s was interrupted, and part of it may have been sent; submit again to send what is missing.\n",
			safetext.Line(w.Session.Target().Label))
	}
	if w.Merging {
		return fmt.Sprintf("The merge was interrupted; `gh grippy status %s` tells whether it was made.\n", safetext.Line(w.Session.Target().Argument()))
	}
	if w.State.PullRequest == nil || w.Pending == 0 {
		return ""
	}
	return fmt.Sprintf("Kept for %s, and not sent until you submit: %s.\n",
		safetext.Line(w.Session.Target().Label), text.Pluralize(w.Pending, "pending item"))
}
