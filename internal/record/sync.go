package record

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A SyncResult says what a sync found.
type SyncResult struct {
	Round model.Round
	// Moved is set when the view had been synced to something else before, and
	// From is the head that it was at.
	Moved bool
	From  string
}

// A syncRecord is what one sync of a view leaves for the next.
type syncRecord struct {
	// Opened is when the session that synced last had read its change.
	Opened time.Time `json:"opened"`
	Head   string    `json:"head"`
	// Read is the last snapshot before the current one that the user was shown.
	Read string `json:"read,omitempty"`
	// NamesChecked is the last snapshot that was searched for removed names.
	NamesChecked string `json:"names_checked,omitempty"`
}

var syncDocument = store.Document[syncRecord]{Scope: store.PerView, Name: "sync"}

// Sync keeps the loaded change and makes it the view's current one. It moves
// findings, drafts and viewed marks there, runs the built-in checks, and sets
// statuses and the plan. It calls no model and writes nothing to GitHub.
//
// A reading of the pull request, if there is one, is taken in first. If a Record
// that was opened later has synced already, the view stays there.
func (r *Record) Sync(ctx context.Context, reading *model.PullRequest) (SyncResult, error) {
	if err := r.keep(ctx, r.source); err != nil {
		return SyncResult{}, err
	}
	if reading != nil {
		if err := r.absorb(ctx, *reading); err != nil {
			return SyncResult{}, err
		}
	}
	work, err := r.prepareSync(ctx)
	if err != nil {
		return SyncResult{}, err
	}
	var result SyncResult
	err = r.UpdateAsAnyone(ctx, func(tx *store.Tx) (err error) {
		result, err = work.apply(tx)
		return err
	})
	if err == nil && reading != nil {
		err = r.followFeedback(ctx, *reading)
	}
	return result, err
}

// A syncWork is a sync whose slow part, reading code, is done.
type syncWork struct {
	*Record
	list      lister
	now       lifecycle.Snapshot
	tracker   *lifecycle.Tracker
	checks    []model.Finding
	rewritten bool
	viewed    map[string]viewedMove
	inherited inheritance

	removedNames review.RemovedNames
	namesChecked string
}

// prepareSync rehearses the moves, so that the tracker has read every file that
// they need before the store is locked.
func (r *Record) prepareSync(ctx context.Context) (*syncWork, error) {
	now, tracker, err := r.tracker(ctx)
	if err != nil {
		return nil, err
	}
	w := &syncWork{Record: r, list: cachingLister(), now: now, tracker: tracker, checks: review.Checks(now)}
	var last syncRecord
	var round model.Round
	var marks viewedMarks
	var position store.Position
	var tracked, untracked []model.Finding
	err = r.Read(ctx, func(tx *store.Tx) (err error) {
		position, err = r.position(tx)
		if err != nil {
			return err
		}
		last, err = syncDocument.Get(tx)
		if err != nil {
			return err
		}
		marks, err = viewedDocument.Get(tx)
		if err != nil {
			return err
		}
		round, err = tx.Round()
		if err != nil {
			return err
		}
		tracked, err = w.list(tx)
		if err != nil {
			return err
		}
		untracked, err = tx.Untracked()
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, findings := range [][]model.Finding{tracked, untracked} {
		for _, f := range findings {
			follow(tracker, f)
		}
	}
	if err := w.checkRemovedNames(ctx, last); err != nil {
		return nil, err
	}
	// A record that was just rebuilt has rounds, and no sync yet.
	w.rewritten = r.history.Rewrites(ctx, cmp.Or(last.Head, round.Head))
	if position.Snapshot != now.Key {
		w.viewed, err = w.followViewed(ctx, position.Snapshot, marks)
		if err == nil {
			w.inherited, err = w.readInheritance(ctx)
		}
	}
	return w, err
}

func (w *syncWork) apply(tx *store.Tx) (SyncResult, error) {
	position, err := w.position(tx)
	if err != nil {
		return SyncResult{}, err
	}
	last, err := syncDocument.Get(tx)
	if err != nil {
		return SyncResult{}, err
	}
	result := SyncResult{Moved: position.Snapshot != "" && position.Snapshot != w.now.Key}
	// A time in the future means that the clock was set back, not a later session.
	if result.Moved && last.Opened.After(w.opened) && last.Opened.Before(time.Now()) {
		round, err := tx.Round()
		return SyncResult{Round: round}, err
	}
	if position.Snapshot == "" {
		if err := w.inheritDrafts(tx); err != nil {
			return result, err
		}
	}
	next := syncRecord{Opened: w.opened, Head: w.now.Change.Head, Read: last.Read, NamesChecked: w.namesChecked}
	if result.Moved {
		result.From = last.Head
		if position.Seen != w.now.Key {
			next.Read = position.Seen
		}
	}
	if err := syncDocument.Put(tx, next); err != nil {
		return result, err
	}
	if err := tx.SetSnapshot(w.now.Key); err != nil {
		return result, err
	}
	result.Round, err = w.advanceRound(tx)
	if err != nil {
		return result, err
	}
	if err := w.moveViewed(tx); err != nil {
		return result, err
	}
	if err := w.moveDrafts(tx); err != nil {
		return result, err
	}
	return result, w.moveFindings(tx, result.Moved)
}

func (w *syncWork) moveFindings(tx *store.Tx, pushed bool) error {
	l, err := readLedger(tx, w.now.Key, w.list)
	if err != nil {
		return err
	}
	for i, f := range l.findings {
		if pushed && !f.Status.Closed() {
			f.Pushes++
		}
		l.findings[i] = follow(w.tracker, f)
	}
	untracked, err := tx.Untracked()
	if err != nil {
		return err
	}
	for _, f := range untracked {
		if adopted, ok := w.tracker.Adopt(f, l.round.Number); ok {
			l.findings = append(l.findings, adopted)
		}
	}
	w.inheritFindings(l, untracked)
	l.mergeReport(lifecycle.Matcher{}, w.checks, w.checkIsClean)
	return l.save(tx)
}

// follow moves a finding, and sees whether its suggestion was applied.
func follow(tracker *lifecycle.Tracker, f model.Finding) model.Finding {
	f = review.RenumberCitation(tracker.Follow(f))
	if f.Decision == model.Rejected || f.Source == model.FromCheck {
		return f
	}
	if suggestion, ok := remedyOf(f); ok {
		return tracker.CheckSuggestion(f, suggestion)
	}
	return f
}

// checkIsClean reports whether a built-in check's silence on one of its
// findings is evidence. The checks read only added lines, so lines that are
// still there are tried again, wherever they are.
func (w *syncWork) checkIsClean(f model.Finding) bool {
	if f.Source != model.FromCheck {
		return false
	}
	if f.Rule == review.RemovedNameRule {
		return w.removedNames.Clears(f)
	}
	file, changed := w.now.Change.File(f.Anchor.Path)
	if !changed || !file.Readable() {
		return false
	}
	if f.Placement == model.Outdated || slices.ContainsFunc(w.checks, func(now model.Finding) bool { return replacesSecret(now, f) }) {
		return true
	}
	return !slices.Equal(f.Anchor.Text, f.Verified.Text) && !review.Flags(f.Rule, file.Path, f.Anchor.Text)
}

func replacesSecret(now, was model.Finding) bool {
	otherSecret := was.SecretSum != "" && now.SecretSum != was.SecretSum
	samePlace := now.Anchor.Path == was.Anchor.Path && now.Anchor.Line == was.Anchor.Line
	return otherSecret && samePlace && now.Rule == was.Rule
}
