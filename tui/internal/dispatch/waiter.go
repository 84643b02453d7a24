package dispatch

import (
	"context"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const (
	waiterOffer = "waiter"
	// waiterInterval is how soon an agent that was killed while it waited is missed.
	waiterInterval = 2 * time.Second
)

// announce keeps an agent that asks for a review from opening a second workbench.
func (f *feature) announce() {
	f.withdraw, _ = f.w.Session.Record.AnnounceWorkbench(context.Background()) // at worst one is opened
}

func (f *feature) lookForWaiter() {
	ui.Go(f.w, f.w.Session.Record.Waiting, func(agent record.Actor, _ error) {
		if f.recheck != nil {
			f.recheck.Stop()
		}
		if agent.IsAgent() {
			f.recheck = f.w.After(waiterInterval, f.lookForWaiter)
			f.showEdits()
		}
		if agent == f.waiting {
			return
		}
		f.waiting = agent
		f.w.Withdraw(waiterOffer)
		if agent.IsAgent() {
			f.w.Announce(ui.Offer{ID: waiterOffer, Text: string(agent) + " is waiting for your review.", Action: "brief", Label: "send it", Urgent: true})
		}
		if f.w.IsOpen(f.pane) {
			f.refresh(nil)
		}
	})
}

// showEdits reloads for an agent that is back with changes, if the user has only
// been waiting for it. One who has read on is offered the reload.
func (f *feature) showEdits() {
	if f.untouched && f.w.State.Behind && f.w.State.PullRequest == nil {
		f.untouched = false
		f.w.Send(ui.Reopen{})
	}
}

func (f *feature) leave() {
	if f.withdraw != nil {
		f.withdraw()
	}
	if !f.w.Reloading {
		f.w.Keep(f.w.Session.Record.DismissWaiter)
	}
}
