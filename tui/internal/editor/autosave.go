package editor

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// An autosave holds a form's draft on disk. When typing outruns the disk, only the
// newest text is written.
type autosave struct {
	w *ui.Workbench
	// used is set once there is a draft to speak of, released when the form has closed.
	used, released bool

	unwritten atomic.Pointer[model.Draft]
	// stored is the draft as last written. Only writes touch it, one at a time.
	stored model.Draft
}

func newAutosave(w *ui.Workbench, draft model.Draft) *autosave {
	return &autosave{w: w, used: draft.ID != "", stored: draft}
}

func (a *autosave) keep(draft model.Draft) {
	a.used = true
	a.write(draft)
}

// write is safe from any goroutine.
func (a *autosave) write(draft model.Draft) {
	a.unwritten.Store(&draft)
	a.w.Keep(a.flush)
}

// identified is the draft under the ID and revision that it has on disk.
func (a *autosave) identified(draft model.Draft) model.Draft {
	draft.ID = a.stored.ID
	draft.Revision = a.stored.Revision
	return draft
}

func (a *autosave) flush(ctx context.Context) error {
	draft := a.unwritten.Swap(nil)
	if draft == nil {
		return nil
	}
	stored, err := a.w.Session.Record.SaveDraft(ctx, a.identified(*draft))
	if err != nil {
		a.unwritten.CompareAndSwap(nil, draft) // the next flush tries again
		return err
	}
	a.stored = stored
	a.w.Post(func() {
		if !a.released {
			a.w.Send(ui.Editing{DraftID: stored.ID})
		}
	})
	return nil
}

// lastFlush is flush for a form that is gone, so its error carries the text.
func (a *autosave) lastFlush(ctx context.Context) error {
	err := a.flush(ctx)
	if draft := a.unwritten.Load(); err != nil && draft != nil {
		return fmt.Errorf("%w\nThis text could not be saved:\n%s", err, formatDocument(*draft))
	}
	return err
}

func (a *autosave) discard() {
	if a.used {
		a.w.Write(a.drop, nil)
	}
}

func (a *autosave) drop(ctx context.Context) error {
	a.unwritten.Store(nil)
	if a.stored.ID == "" {
		return nil
	}
	return a.w.Session.Record.DiscardDraft(ctx, a.stored)
}

// release lets the draft show as a card again.
func (a *autosave) release() {
	a.released = true
	a.w.Send(ui.Editing{})
}

// An outcome is what saving a draft made.
type outcome struct {
	kind    model.DraftKind
	finding string
	local   bool
	undo    record.Undo
}

// commit puts the draft into the review.
func (a *autosave) commit(ctx context.Context, draft model.Draft) (outcome, error) {
	draft = a.identified(draft)
	result := outcome{kind: draft.Kind, finding: draft.FindingID, local: draft.Local}
	session := a.w.Session
	var err error
	switch draft.Kind {
	case model.DraftReply:
		reply := session.Record.Reply
		if draft.Local {
			reply = session.Record.ReplyLocally
		}
		result.undo, err = reply(ctx, draft.FindingID, draft.Body)
	case model.DraftGeneral:
		result.undo, err = saveGeneral(ctx, session.Record, draft)
	case model.DraftBody:
		err = session.Outbox.SetBody(ctx, draft.Body, draft.Base.Body)
	default:
		var finding model.Finding
		finding, result.undo, err = session.Record.FinishDraft(ctx, draft)
		result.finding = finding.ID
	}
	if err != nil {
		return outcome{}, err
	}
	return result, a.drop(ctx)
}

func (o outcome) show(w *ui.Workbench) {
	if o.undo == nil {
		return
	}
	if o.kind == model.DraftGeneral {
		w.Undoable("the comment", o.undo)
		w.Notify("The comment is pending until you submit.")
		return
	}
	w.Undoable("the "+string(o.kind), o.undo)
	if o.local {
		w.Notify("The reply stays on this machine, and goes into the next brief.")
	} else if o.kind == model.DraftReply {
		w.Notify("The reply is pending until you submit.")
	}
	w.Reader.ClearSelection()
	if w.Focused() == nil {
		w.Reader.RevealCard(o.finding)
	}
}
