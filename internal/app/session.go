package app

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Session joins one change to one view of its record. It never moves to
// another head: Reopen returns a new session for that. It is safe for
// concurrent use.
type Session struct {
	*opening
	// Source is the change, and the code around it.
	Source *source.Loader
	// Record is the findings and decisions.
	Record *record.Record
	// Outbox is the pending review's way to the host.
	Outbox *submission.Outbox

	arriving bool
	rules    func() (*review.Rules, error)
	// mergeBases holds the head's merge base with each base that was asked about.
	mergeBases sync.Map

	folding sync.Mutex
	folded  folds.Change
}

// An opening is what is known of a session before its source is chosen.
type opening struct {
	App *App

	store   *store.Store
	view    store.View
	holds   *store.Holds
	request Request
	target  Target
	opened  time.Time
	host    hostAnswer

	// life ends at Close. It bounds work that several callers wait for.
	life context.Context
	end  context.CancelFunc
}

func (a *App) newOpening(db *store.Store, view store.View, req Request, target Target) *opening {
	o := &opening{App: a, store: db, view: view, holds: db.NewHolds(view), request: req, target: target, opened: time.Now()}
	o.life, o.end = context.WithCancel(context.Background())
	return o
}

// session is the one place where a Session is made.
func (o *opening) session(from source.Source) *Session {
	o.holds.Add(o.life, from.Origin().Key)
	s := &Session{opening: o, Source: source.NewLoader(o.life, from), arriving: o.request.PreferStored}
	s.rules = sync.OnceValues(func() (*review.Rules, error) { return review.LoadRules(o.life, from.Tree(model.Left)) })
	var baseBranch string
	if s.Fresh() {
		baseBranch = o.host.reading.BaseBranch
	}
	s.Record = record.New(record.Options{
		Store: o.store, View: o.view, Holds: o.holds, Label: o.target.Label, Source: s.Source,
		History: history{s}, Verbs: s.Verbs, Opened: o.opened, BaseBranch: baseBranch,
		ChecksOnly: o.App.Settings.Model == config.NoModel, Actor: o.App.Actor,
	})
	s.Outbox = &submission.Outbox{
		Record: s.Record, Source: s.Source, Ref: o.target.Ref, Permalink: s.Permalink,
		Connect:  s.connect,
		Interval: o.App.Settings.WriteInterval,
	}
	return s
}

// Close stops whatever the session is still reading.
func (s *Session) Close() {
	s.end()
	s.holds.Close()
	s.Source.Close()
}

// Target is what the session has under review.
func (s *Session) Target() Target { return s.target }

// Sync brings the record to the session's head, with what the host said when the
// session was opened.
func (s *Session) Sync(ctx context.Context) (record.SyncResult, error) {
	result, err := s.Record.Sync(ctx, s.host.reading)
	if err == nil {
		// The sync is on disk either way, and the next one collects again.
		_ = s.Record.Collect(ctx)
	}
	return result, err
}

// Note is a sentence for the user when the change is not quite the one that
// they asked for, such as the last commit in place of no change at all.
func (s *Session) Note() string { return cmp.Or(s.Source.Origin().Note, s.host.note) }
