package dispatch

import (
	"context"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const outputOffer = "agent-output"

// offerOutput quotes the last line, which is where an agent sums up.
func (f *feature) offerOutput() {
	read := func(ctx context.Context) (agent.Output, error) { return agent.LastOutput(ctx, f.w.Session) }
	ui.Go(f.w, read, func(output agent.Output, err error) {
		if err == nil && output.Unread {
			last := output.Text[strings.LastIndex(output.Text, "\n")+1:]
			f.w.Announce(ui.Offer{ID: outputOffer, Text: output.Agent + " said: " + last, Action: "agent-output", Label: "read it all", Urgent: true})
		}
	})
}

func (f *feature) showOutput() {
	var output agent.Output
	f.w.Write(func(ctx context.Context) (err error) {
		output, err = agent.ReadOutput(ctx, f.w.Session)
		return err
	}, func() {
		f.w.Withdraw(outputOffer)
		if output.Text == "" {
			f.w.Warn("No agent's command has printed anything for this review.")
			return
		}
		f.page("What "+output.Agent+" printed", output.Text)
	})
}

func (f *feature) page(title, text string) {
	var pager widget.Pager
	f.w.Open(&ui.Pane{Title: title, Input: pager.Input, View: func(width, height int) []string {
		return pager.View(markdown.Wrap(text, width), height)
	}})
}
