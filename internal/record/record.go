// Package record is all that writes findings: the user's comments and decisions,
// what tools found, what the host's threads say, and their move to a new head.
//
// It reads code through package source and writes only to the store. It asks no
// model and sends nothing to a host. Whatever changes a status goes through the
// ledger, which saves statuses and the plan together.
//
// Record.Update refuses an agent, so a new use case is the user's alone unless
// it says otherwise by writing through Record.UpdateAsAnyone.
package record

import (
	"context"
	"errors"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Record is one view of a stored review, as seen from one head. It never moves
// to another head. It is safe for concurrent use, and whatever one of its
// methods changed is on disk when the method returns.
type Record struct {
	store      *store.Store
	view       store.View
	holds      *store.Holds
	label      string
	source     *source.Loader
	history    History
	verbs      func() (brief.Pack, error)
	opened     time.Time
	baseBranch string
	checksOnly bool
	actor      Actor
}

// A History reaches the change as it was at other heads.
type History interface {
	// Stored reads a snapshot that the store kept.
	Stored(kept store.Snapshot) source.Source
	// Hosted reads what an earlier head of a pull request changed.
	Hosted(ctx context.Context, pr model.PullRequest, head string) (source.Source, error)
	// Cloned reads, with no network, what an earlier head changed.
	Cloned(ctx context.Context, head string) (source.Source, error)
	// Rewrites reports whether the loaded head does not descend from an earlier one.
	Rewrites(ctx context.Context, earlier string) bool
}

// Options say which view a Record is of, and at which head.
type Options struct {
	Store *store.Store
	View  store.View
	// Holds keeps the snapshots that the Record reads from being collected.
	Holds *store.Holds
	// Label names the view in messages.
	Label   string
	Source  *source.Loader
	History History
	Verbs   func() (brief.Pack, error)
	// Opened is when the change was read. Of two that sync, the later one wins.
	Opened time.Time
	// BaseBranch is that of a pull request, if it was read for this Record.
	BaseBranch string
	// ChecksOnly says that the user has turned the model off.
	ChecksOnly bool
	Actor      Actor
}

// New reads and writes nothing.
func New(o Options) *Record {
	return &Record{
		store: o.Store, view: o.View, holds: o.Holds, label: o.Label, source: o.Source,
		history: o.History, verbs: o.Verbs, opened: o.Opened, baseBranch: o.BaseBranch, checksOnly: o.ChecksOnly, actor: o.Actor,
	}
}

// Update runs a transaction that writes. Other packages use it for documents of
// their own, and change findings only through this package. An agent gets
// ErrUserOnly.
func (r *Record) Update(ctx context.Context, write func(*store.Tx) error) error {
	if err := r.actor.MustBeUser(); err != nil {
		return err
	}
	return r.UpdateAsAnyone(ctx, write)
}

// UpdateAsAnyone is Update for what an agent may write too: its own words, and
// what was read from the code or the host.
func (r *Record) UpdateAsAnyone(ctx context.Context, write func(*store.Tx) error) error {
	return r.store.Update(ctx, r.view, write)
}

// Read runs a transaction that only reads.
func (r *Record) Read(ctx context.Context, read func(*store.Tx) error) error {
	return r.store.Read(ctx, r.view, read)
}

// Get reads one value in a transaction of its own.
func Get[T any](ctx context.Context, r *Record, read func(*store.Tx) (T, error)) (T, error) {
	return store.Get(ctx, r.store, r.view, read)
}

// Lock keeps other processes from doing the same job on this record.
func (r *Record) Lock(ctx context.Context, job string) (unlock func(), err error) {
	return r.store.Lock(ctx, r.lockName(job))
}

// Cache holds answers that can be had again, up to a size in bytes.
func (r *Record) Cache(limit int64) store.Cache { return r.store.Cache(r.view, limit) }

// Seen records, after a Sync, that the user has this head before them. It also
// does what Focus does. For an agent neither does anything.
func (r *Record) Seen(ctx context.Context) error {
	if r.actor.IsAgent() {
		return nil
	}
	key, err := r.source.Key(ctx)
	if err != nil {
		return err
	}
	return r.Update(ctx, func(tx *store.Tx) error { return errors.Join(r.noteSighting(tx, key), tx.SetSeen(key), tx.Touch()) })
}

// Focus makes this the view in which commands that take a finding's id act.
func (r *Record) Focus(ctx context.Context) error {
	if r.actor.IsAgent() {
		return nil
	}
	return r.Update(ctx, (*store.Tx).Touch)
}
