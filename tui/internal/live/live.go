// Package live keeps an open review up to date: with what other processes
// write to the store, and with news of its target.
//
// A new head that is found on opening is shown, unless the user has begun to
// read. Any other is only offered, and the view stays until they ask.
package live

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const (
	storeInterval = 400 * time.Millisecond
	// How often the target is checked, and how soon after the last check the
	// window's getting the focus brings on another.
	localInterval, localRest   = 2 * time.Second, 0
	hostedInterval, hostedRest = time.Minute, 10 * time.Second
	// restFactor keeps checking a large working tree to a small share of a core.
	restFactor = 30

	movedOffer, ageOffer, storeOffer = "moved", "age", "store"
)

type feature struct {
	w       *ui.Workbench
	watcher *app.Monitor

	// opening holds until the first look for news at a stored pull request has ended.
	opening   bool
	checking  bool
	lastCheck time.Time
	next      *time.Timer
	moved     bool
	newer     *app.Session // a pull request's new head, ready to be shown
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w} }

func (f *feature) Bindings() []keys.Binding {
	return []keys.Binding{{Name: "reload", Scope: keys.Diff, Keys: []string{"L"}, Help: "reload at the newest head", Run: f.reload}}
}

func (f *feature) Update(msg tea.Msg) {
	switch msg.(type) {
	case ui.Opened:
		f.watcher = f.w.Session.Monitor()
	case ui.Ready:
		f.begin()
	case ui.StateChanged:
		if f.w.Ready && f.w.State.Behind {
			f.check()
		}
	case tea.FocusMsg:
		if _, rest := f.pace(); f.w.Ready && time.Since(f.lastCheck) >= rest {
			f.check()
		}
	case ui.Leaving:
		if f.newer != nil {
			f.newer.Close()
		}
	}
}

func (f *feature) begin() {
	f.watchStore(f.w.State.Revision)
	if round := f.w.State.Round(); round.Rewritten && !round.Ended() {
		f.w.Notify("History was rewritten since the last round.")
	}
	if f.w.State.PullRequest != nil && !f.w.Session.Fresh() {
		f.w.Offer(ui.Offer{ID: ageOffer, Text: f.age() + "; looking for news"})
		f.opening = f.w.Session.Arriving()
		f.check()
		return
	}
	f.schedule(0)
}

// watchStore polls off the loop, so that a store at rest costs no frames.
func (f *feature) watchStore(known int64) {
	ui.Go(f.w, func(ctx context.Context) (int64, error) {
		for {
			select {
			case <-ctx.Done():
				return 0, ctx.Err()
			case <-time.After(storeInterval):
			}
			if revision, err := f.w.Session.Record.Revision(ctx); err != nil || revision > known {
				return revision, err
			}
		}
	}, func(revision int64, err error) {
		if err != nil {
			f.w.Offer(ui.Offer{ID: storeOffer, Text: err.Error(), Tone: ui.Failure})
			f.watchStore(-1) // any answer withdraws the offer
			return
		}
		f.w.Withdraw(storeOffer)
		if revision > f.w.State.Revision && !f.w.Writing() {
			f.w.Reload()
		}
		f.watchStore(f.w.State.Revision)
	})
}

func (f *feature) pace() (interval, rest time.Duration) {
	if f.w.Session.Target().Kind == app.PullRequest {
		return hostedInterval, hostedRest
	}
	return localInterval, localRest
}

func (f *feature) schedule(lastTook time.Duration) {
	interval, _ := f.pace()
	f.lastCheck = time.Now()
	f.next = f.w.After(max(interval, min(lastTook*restFactor, hostedInterval)), f.check)
}

func (f *feature) check() {
	if f.checking || f.moved {
		return
	}
	if f.next != nil {
		f.next.Stop()
	}
	f.checking = true
	began := time.Now()
	ui.Go(f.w, f.watcher.Newer, func(newer *app.Session, err error) {
		f.checking = false
		f.w.Withdraw(ageOffer)
		arriving := f.opening && !f.w.Touched
		f.opening = false
		if newer != nil && arriving {
			f.moved = true
			newer.SetArriving()
			f.w.Send(ui.Reopen{Session: newer})
			return
		}
		if newer != nil {
			f.offerNewer(newer)
			return
		}
		// A local target is unreadable only for a moment, as in a rebase.
		if err != nil && f.w.State.PullRequest != nil {
			cause, _, _ := strings.Cut(err.Error(), "\n")
			f.w.Offer(ui.Offer{ID: ageOffer, Text: f.age() + ": " + cause, Tone: ui.Warning, Action: "reload", Label: "try again"})
		}
		f.schedule(time.Since(began))
	})
}

func (f *feature) age() string {
	return "As fetched " + text.RelativeTimeAgo(time.Now(), f.w.State.PullRequest.FetchedAt)
}

func (f *feature) offerNewer(newer *app.Session) {
	f.moved = true
	news := "The files have changed."
	was := f.w.Session.Source.Change().Head
	if is := newer.Source.Change().Head; was != is {
		news = fmt.Sprintf("The head moved from %.7s to %.7s.", cmp.Or(was, "nothing"), is)
	}
	offer := ui.Offer{ID: movedOffer, Text: news, Tone: ui.Warning, Urgent: true, Action: "reload", Label: "reload"}
	if newer.Target().Kind == app.PullRequest {
		f.w.Offer(offer)
		f.newer = newer
	} else {
		f.w.Announce(offer)
		newer.Close() // files may change again before the user asks, and reading them is quick
	}
}

func (f *feature) reload() {
	newer := f.newer
	f.newer = nil
	f.w.Send(ui.Reopen{Session: newer})
}
