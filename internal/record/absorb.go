package record

import (
	"cmp"
	"context"
	"encoding/hex"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/record/conversation"
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxRefetchedHeads bounds the earlier heads that rebuilding a record downloads.
// Findings from any before those are placed by their threads.
const maxRefetchedHeads = 5

// absorb joins a reading of the pull request to the record: threads become
// findings, our own comments join theirs, and whatever another machine posted
// is learned from its markers. A reading older than the stored one is ignored.
func (r *Record) absorb(ctx context.Context, pr model.PullRequest) error {
	said := conversation.Read(pr)
	placer, err := r.newPlacer(ctx, pr, said)
	if err != nil {
		return err
	}
	return r.UpdateAsAnyone(ctx, func(tx *store.Tx) error {
		last, err := pullRequestDocument.Get(tx)
		// A time in the future only shows that the clock was set back.
		if err != nil || (last.FetchedAt.After(pr.FetchedAt) && last.FetchedAt.Before(time.Now())) {
			return err
		}
		if err := keepReading(tx, pr, last); err != nil {
			return err
		}
		learned, err := learnRounds(tx, said.Rounds, placer)
		if err != nil {
			return err
		}
		return joinRemarks(tx, said.Remarks, last, placer, learned)
	})
}

// newPlacer has the change as it was in each round that is news here, so that
// findings move and close just as they would on the machine that posted them.
func (r *Record) newPlacer(ctx context.Context, pr model.PullRequest, said conversation.Conversation) (*conversation.Placer, error) {
	now, err := r.source.Snapshot(ctx)
	placer := conversation.NewPlacer(now, pr.Head, said.Rounds)
	if err != nil {
		return placer, err
	}
	known, err := Get(ctx, r, (*store.Tx).Rounds)
	news := unknownRounds(said.Rounds, known)
	for _, round := range news[max(len(news)-maxRefetchedHeads, 0):] {
		// A marker is text that whoever can push may have edited.
		if _, notAnID := hex.DecodeString(round.Head); notAnID != nil || round.Head == "" || round.Head == now.Change.Head {
			continue
		}
		// A force-push may have taken the commit away for good.
		if earlier, err := r.refetch(ctx, pr, round.Head); err == nil {
			placer.Add(earlier)
		}
	}
	// A rehearsal reads the files that restoring needs before the store is locked.
	if len(news) > 0 {
		for _, remark := range said.Remarks {
			placer.Restore(placer.Place(remark.Finding), remark)
		}
	}
	return placer, cmp.Or(err, ctx.Err())
}

func (r *Record) refetch(ctx context.Context, pr model.PullRequest, head string) (lifecycle.Snapshot, error) {
	from, err := r.history.Hosted(ctx, pr, head)
	if err != nil {
		return lifecycle.Snapshot{}, err
	}
	earlier := r.source.Beside(from)
	if err := r.keep(ctx, earlier); err != nil {
		return lifecycle.Snapshot{}, err
	}
	return earlier.Snapshot(ctx)
}

func unknownRounds(hosted, known []model.Round) []model.Round {
	return slices.DeleteFunc(slices.Clone(hosted), func(round model.Round) bool {
		return slices.ContainsFunc(known, func(k model.Round) bool { return k.Number == round.Number && k.Ended() })
	})
}

// learnRounds stores the rounds that ended elsewhere, and returns their numbers.
func learnRounds(tx *store.Tx, hosted []model.Round, placer *conversation.Placer) (map[int]bool, error) {
	known, err := tx.Rounds()
	if err != nil {
		return nil, err
	}
	keys := map[string]string{}
	for _, round := range known {
		keys[round.Head] = round.Snapshot
	}
	learned := map[int]bool{}
	for _, round := range unknownRounds(hosted, known) {
		round.Snapshot = cmp.Or(placer.KeyOf(round.Head), keys[round.Head])
		learned[round.Number] = true
		if err := tx.SaveRound(round); err != nil {
			return nil, err
		}
	}
	return learned, nil
}

func joinRemarks(tx *store.Tx, remarks []conversation.Remark, last model.PullRequest, placer *conversation.Placer, learned map[int]bool) error {
	findings, findingsErr := tx.Findings()
	queues, actionsErr := readQueues(tx)
	round, err := tx.Round()
	if err := cmp.Or(findingsErr, actionsErr, err); err != nil {
		return err
	}
	if round.Ended() && round.Head != placer.Head() {
		round.Number++ // which Sync is about to begin
	}
	unseen := map[string]model.Finding{}
	threads := map[string]model.Finding{}
	for _, f := range findings {
		unseen[f.UID] = f
		if f.Posting != nil && f.Thread != nil {
			threads[f.Thread.ID] = f
		}
	}
	earlier := conversation.ByUID(conversation.Read(withThreadsOf(findings, last)).Remarks, threads)

	for _, remark := range remarks {
		remark = conversation.Identify(remark, threads)
		f, known := unseen[remark.UID]
		delete(unseen, remark.UID)
		if known {
			f = conversation.Join(f, remark, earlier[f.UID], queues[f.ID])
		} else {
			f = placer.Place(remark.Finding)
			f.SinceRound = cmp.Or(f.SinceRound, round.Number)
		}
		if !known || (learned[remark.ClosedRound] && !f.Status.Closed()) {
			f = placer.Restore(f, remark)
		}
		if err := saveJoined(tx, f, remark, queues[f.ID]); err != nil {
			return err
		}
	}
	for _, f := range unseen {
		if f.Thread == nil {
			continue
		}
		if err := tx.SaveFinding(new(conversation.Vanish(f, last.Ref.Repository.Kind))); err != nil {
			return err
		}
	}
	return nil
}

func saveJoined(tx *store.Tx, f model.Finding, remark conversation.Remark, queue []model.Action) error {
	if err := tx.SaveFinding(&f); err != nil {
		return err
	}
	for _, action := range conversation.Arrived(f.ID, remark, queue) {
		if err := tx.SaveAction(&action); err != nil {
			return err
		}
	}
	return nil
}

// TakeIn joins a reading's threads to the findings, if it is of this head.
func (r *Record) TakeIn(ctx context.Context, pr model.PullRequest) error {
	if pr.Head != r.source.Change().Head {
		return nil
	}
	if err := r.absorb(ctx, pr); err != nil {
		return err
	}
	return r.settle(ctx)
}
