package record

import (
	"context"
	"errors"
	"fmt"

	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/store"
)

// A Waiter is an agent that waits for the user's brief. A record has one at a
// time, which counts only while its process holds the lock.
type Waiter struct {
	Agent Actor `json:"agent"`
	// Brief is set once the user has handed it over.
	Brief *brief.Brief `json:"brief,omitempty"`
	// Dismissed is set once the user has left without.
	Dismissed bool `json:"dismissed,omitempty"`
}

// Answered reports whether the wait is over.
func (w Waiter) Answered() bool { return w.Brief != nil || w.Dismissed }

var (
	waiterDocument = store.Document[Waiter]{Scope: store.PerRecord, Name: "waiter"}
	sentDocument   = store.Document[brief.Sent]{Scope: store.PerRecord, Name: "brief_sent"}
)

const awaitJob, workbenchJob = "await", "workbench"

func (r *Record) lockName(job string) string { return fmt.Sprintf("%s-%d", job, r.view.Record) }

// BeginWaiting makes an agent the record's waiter, once any before it is done.
// The function that it returns ends that, and gives what the user answered.
func (r *Record) BeginWaiting(ctx context.Context, agent Actor) (end func() (Waiter, error), err error) {
	unlock, err := r.Lock(ctx, awaitJob)
	if err != nil {
		return nil, err
	}
	err = r.UpdateAsAnyone(ctx, func(tx *store.Tx) error {
		// A brief for a waiter that died before reading it goes to the next.
		last, err := waiterDocument.Get(tx)
		return errors.Join(err, waiterDocument.Put(tx, Waiter{Agent: agent, Brief: last.Brief}))
	})
	if err != nil {
		unlock()
		return nil, err
	}
	return func() (waiter Waiter, err error) {
		defer unlock()
		err = r.UpdateAsAnyone(context.WithoutCancel(ctx), func(tx *store.Tx) error {
			waiter, err = waiterDocument.Get(tx)
			return errors.Join(err, waiterDocument.Delete(tx))
		})
		return waiter, err
	}, nil
}

// Waiting names the agent that waits for a brief now, or gives User.
func (r *Record) Waiting(ctx context.Context) (Actor, error) {
	waiter, err := Get(ctx, r, waiterDocument.Get)
	if err != nil || waiter.Agent == User || waiter.Answered() {
		return User, err
	}
	if !r.store.Locked(r.lockName(awaitJob)) {
		return User, nil
	}
	return waiter.Agent, nil
}

// WaitIsOver is for the waiter to poll.
func (r *Record) WaitIsOver(ctx context.Context) (bool, error) {
	waiter, err := Get(ctx, r, waiterDocument.Get)
	return waiter.Answered() || waiter.Agent == User, err
}

// HandOver gives a brief to the waiter that it names, and notes its items as sent.
func (r *Record) HandOver(ctx context.Context, b brief.Brief) error {
	alive := r.store.Locked(r.lockName(awaitJob))
	return r.Update(ctx, func(tx *store.Tx) error {
		waiter, err := waiterDocument.Get(tx)
		if err != nil {
			return err
		}
		if !alive || string(waiter.Agent) != b.Agent || waiter.Answered() {
			return fmt.Errorf("%s is no longer waiting. The brief is kept for the next dispatch", b.Agent)
		}
		waiter.Brief = &b
		return errors.Join(waiterDocument.Put(tx, waiter), NoteSent(tx, b))
	})
}

// DismissWaiter tells a waiting agent that no brief is coming.
func (r *Record) DismissWaiter(ctx context.Context) error {
	if agent, err := r.Waiting(ctx); err != nil || agent == User {
		return err
	}
	return r.Update(ctx, func(tx *store.Tx) error {
		waiter, err := waiterDocument.Get(tx)
		waiter.Dismissed = true
		return errors.Join(err, waiterDocument.Put(tx, waiter))
	})
}

// NoteSent records that an agent has a brief's items.
func NoteSent(tx *store.Tx, b brief.Brief) error {
	sent, err := sentDocument.Get(tx)
	if err != nil {
		return err
	}
	if sent == nil {
		sent = brief.Sent{}
	}
	sent.Add(b)
	return sentDocument.Put(tx, sent)
}

// AnnounceWorkbench lets other processes know that the user has the record open.
func (r *Record) AnnounceWorkbench(ctx context.Context) (closed func(), err error) {
	return r.store.ShareLock(ctx, r.lockName(workbenchJob))
}

// InWorkbench reports whether any window has announced itself.
func (r *Record) InWorkbench() bool { return r.store.Locked(r.lockName(workbenchJob)) }
