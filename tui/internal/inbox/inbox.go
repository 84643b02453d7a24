// Package inbox lists the pull requests that wait for the user. The list comes
// from the store at once and is refreshed behind, without moving the cursor.
package inbox

import (
	"context"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/inbox"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

const (
	scope keys.Scope = "The inbox"
	// refreshInterval is sparing, since GitHub limits searches.
	refreshInterval = 5 * time.Minute
	offerID         = "inbox"
)

type feature struct {
	w    *ui.Workbench
	pane *ui.Pane
	// listed is what the filter leaves of all.
	all, listed inbox.Inbox
	filter      inbox.Filter
	// visited is the entry that the user opened from the list before, until they are back.
	visited *inbox.Entry
	before  inbox.Inbox
	// cursor is an index into the entries, and top the first row shown.
	cursor, top, height int
	// moved is set once the user has chosen a row, which the cursor then keeps to.
	moved bool

	refreshing   bool
	stopPrefetch func()
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w} }

func (f *feature) Bindings() []keys.Binding {
	return []keys.Binding{
		{Name: "inbox-open", Scope: scope, Keys: []string{"enter"}, Help: "open the pull request", Hint: "open", Disabled: f.needEntry, Run: f.visit},
		{Name: "inbox-filter-text", Scope: scope, Keys: []string{"/"}, Help: "list only those with some words", Hint: "filter", Run: f.askForText},
		{Name: "inbox-filter-repository", Scope: scope, Keys: []string{"R"}, Help: "list only those of one repository", Hint: "repository", Run: f.askForRepository},
		{Name: "inbox-clear", Scope: scope, Keys: []string{"0"}, Help: "clear the filters", Hint: "clear", Disabled: f.needFilter, Run: func() { f.setFilter(inbox.Filter{}) }},
		{Name: "inbox-refresh", Scope: scope, Keys: []string{"r"}, Help: "ask the hosts again", Hint: "refresh", Run: f.reload},
		{Name: "inbox-prefetch", Scope: scope, Keys: []string{"A"}, Help: "sync and review all that waits for you, or stop that", Hint: "prefetch", Disabled: f.needEntry, Run: f.togglePrefetch},
	}
}

func (f *feature) Update(msg tea.Msg) {
	switch msg.(type) {
	case ui.Opened:
		f.pane = &ui.Pane{Title: "Inbox", Scopes: []keys.Scope{scope}, View: f.view, Input: f.input, Closed: func() { f.w.Send(ui.Leave{}) }}
		f.w.Open(f.pane)
		f.keepReloading()
	case ui.Returned:
		f.resume()
	}
}

// resume moves on from a pull request that the user has reviewed or merged. As a
// Write it holds back the keys typed ahead, which are meant for the next one.
func (f *feature) resume() {
	var stored inbox.Inbox
	f.w.Write(func(ctx context.Context) (err error) {
		stored, err = inbox.Stored(ctx, f.w.App)
		return err
	}, func() {
		f.show(stored)
		if was := f.visited; was != nil {
			now := f.all.Index(was.Ref)
			dealtWith := now < 0 || f.all.Entries[now].ReviewedAt.After(was.ReviewedAt)
			if next := f.listed.NextWaiting(f.before, was.Ref); dealtWith && next >= 0 {
				f.cursor = next
			}
		}
		f.visited = nil
		f.reload()
	})
}

func (f *feature) keepReloading() {
	f.reload()
	f.w.After(refreshInterval, f.keepReloading)
}

func (f *feature) reload() {
	if f.refreshing {
		return
	}
	f.refreshing = true
	ui.Go(f.w, func(ctx context.Context) (inbox.Inbox, error) {
		if stored, err := inbox.Stored(ctx, f.w.App); err == nil {
			f.w.Post(func() { f.show(stored) })
		}
		return inbox.Fresh(ctx, f.w.App, func(soFar inbox.Inbox) { f.w.Post(func() { f.show(soFar) }) })
	}, func(fresh inbox.Inbox, err error) {
		f.refreshing = false
		if err == nil {
			f.show(fresh)
			err = fresh.Failures
		}
		if err != nil {
			problem := strings.ReplaceAll(err.Error(), "\n", "; ")
			f.w.Offer(ui.Offer{ID: offerID, Text: problem, Tone: ui.Warning, Action: "inbox-refresh", Label: "try again"})
			return
		}
		f.w.Withdraw(offerID)
	})
}

func (f *feature) show(all inbox.Inbox) {
	f.all = all
	listed := all.Filtered(f.filter)
	if f.moved && f.needEntry() == "" {
		if i := listed.Index(f.listed.Entries[f.cursor].Ref); i >= 0 {
			f.cursor = i
		}
	}
	f.listed = listed
	f.moveTo(f.cursor)
}

func (f *feature) moveTo(index int) { f.cursor = max(min(index, len(f.listed.Entries)-1), 0) }

func (f *feature) needEntry() string {
	if len(f.listed.Entries) == 0 {
		return "The inbox is empty."
	}
	return ""
}

func (f *feature) visit() {
	f.moved = true
	f.before = f.listed
	f.visited = &f.before.Entries[f.cursor]
	f.w.Send(ui.Visit{Request: f.visited.Request()})
}

func (f *feature) input(msg tea.Msg) {
	switch msg := msg.(type) {
	case ui.Move:
		f.moved = true
		f.moveTo(f.cursor + msg.Distance(f.height))
	case ui.Click:
		rows := layOut(f.listed.Entries)
		if at := f.top + msg.Y; at >= 0 && at < min(len(rows), f.top+f.height) && rows[at].entry >= 0 {
			if rows[at].entry == f.cursor {
				f.visit()
			}
			f.moved = true
			f.cursor = rows[at].entry
		}
	}
}

func (f *feature) note() string {
	switch {
	case f.refreshing:
		return "refreshing"
	case f.listed.FetchedAt.IsZero():
		return ""
	}
	return "fetched " + text.RelativeTimeAgo(time.Now(), f.listed.FetchedAt)
}
