package editor

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// A keeper holds a form's draft on disk. When typing outruns the disk, only the
// newest text is written.
type keeper struct {
	w *ui.Workbench
	// used is set once there is a draft to speak of, released when the form has closed.
	used, released bool

	unwritten atomic.Pointer[model.Draft]
	// stored is the draft as last written. Only writes touch it, one at a time.
	stored model.Draft
}

func newKeeper(w *ui.Workbench, draft model.Draft) *keeper {
	return &keeper{w: w, used: draft.ID != "", stored: draft}
}

func (k *keeper) keep(draft model.Draft) {
	k.used = true
	k.write(draft)
}

// write is safe from any goroutine.
func (k *keeper) write(draft model.Draft) {
	k.unwritten.Store(&draft)
	k.w.Keep(k.flush)
}

// identified is the draft under the ID and revision that it has on disk.
func (k *keeper) identified(draft model.Draft) model.Draft {
	draft.ID, draft.Revision = k.stored.ID, k.stored.Revision
	return draft
}

func (k *keeper) flush(ctx context.Context) error {
	draft := k.unwritten.Swap(nil)
	if draft == nil {
		return nil
	}
	stored, err := k.w.Session.SaveDraft(ctx, k.identified(*draft))
	if err != nil {
		k.unwritten.CompareAndSwap(nil, draft) // the next flush tries again
		return err
	}
	k.stored = stored
	k.w.Post(func() {
		if !k.released {
			k.w.Send(ui.Editing{DraftID: stored.ID})
		}
	})
	return nil
}

// lastFlush is flush for a form that is gone, so its error carries the text.
func (k *keeper) lastFlush(ctx context.Context) error {
	err := k.flush(ctx)
	if draft := k.unwritten.Load(); err != nil && draft != nil {
		return fmt.Errorf("%w\nThis draft could not be saved:\n%s", err, formatDocument(*draft))
	}
	return err
}

func (k *keeper) discard() {
	if k.used {
		k.w.Write(k.drop, nil)
	}
}

func (k *keeper) drop(ctx context.Context) error {
	k.unwritten.Store(nil)
	if k.stored.ID == "" {
		return nil
	}
	return k.w.Session.DiscardDraft(ctx, k.stored)
}

// release lets the draft show as a card again.
func (k *keeper) release() {
	k.released = true
	k.w.Send(ui.Editing{})
}

// An outcome is what saving a draft made.
type outcome struct {
	kind    model.DraftKind
	finding string
	undo    app.Undo
}

// commit puts the draft into the review.
func (k *keeper) commit(ctx context.Context, draft model.Draft) (outcome, error) {
	draft = k.identified(draft)
	result, session := outcome{kind: draft.Kind, finding: draft.FindingID}, k.w.Session
	var err error
	switch draft.Kind {
	case model.DraftReply:
		result.undo, err = session.Reply(ctx, draft.FindingID, draft.Body)
	case model.DraftBody:
		err = session.SetBody(ctx, draft.Body, draft.Base.Body)
	default:
		var finding model.Finding
		finding, result.undo, err = session.FinishDraft(ctx, draft)
		result.finding = finding.ID
	}
	if err != nil {
		return outcome{}, err
	}
	return result, k.drop(ctx)
}

func (o outcome) show(w *ui.Workbench) {
	if o.undo == nil {
		return
	}
	w.Undoable("the "+string(o.kind), o.undo)
	if o.kind == model.DraftReply {
		w.Notify("Queued the reply for the next submit.")
	}
	w.Reader.ClearSelection()
	if w.Focused() == nil {
		w.Reader.RevealCard(o.finding)
	}
}
