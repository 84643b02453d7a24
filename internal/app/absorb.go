package app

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
func (s *Session) absorb(ctx context.Context, pr model.PullRequest) error {
	said := conversation.Read(pr)
	placer, err := s.newPlacer(ctx, pr, said)
	if err != nil {
		return err
	}
	return s.update(ctx, func(tx *store.Tx) error {
		last, err := pullRequestDocument.Get(tx)
		// A time in the future only shows that the clock was set back.
		if err != nil || last.FetchedAt.After(pr.FetchedAt) && last.FetchedAt.Before(time.Now()) {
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

// keepReading leaves out the threads, which are kept with their findings.
func keepReading(tx *store.Tx, pr, last model.PullRequest) error {
	if pr.ChecksProblem = "The checks have not been read yet."; last.Head == pr.Head {
		pr.Checks, pr.ChecksProblem = last.Checks, last.ChecksProblem
	}
	pr.Threads = nil
	if err := pullRequestDocument.Put(tx, pr); err != nil || pr.Open() {
		return err
	}
	return tx.ReleaseBranch()
}

// withThreadsOf makes a kept reading whole again.
func withThreadsOf(findings []model.Finding, pr model.PullRequest) model.PullRequest {
	for _, f := range findings {
		if f.Thread != nil {
			pr.Threads = append(pr.Threads, *f.Thread)
		}
	}
	return pr
}

// newPlacer has the change as it was in each round that is news here, so that
// findings move and close just as they would on the machine that posted them.
func (s *Session) newPlacer(ctx context.Context, pr model.PullRequest, said conversation.Conversation) (*conversation.Placer, error) {
	now, err := s.snapshot(ctx)
	placer := conversation.NewPlacer(now, pr.Head, said.Rounds)
	if err != nil {
		return placer, err
	}
	known, err := store.Get(ctx, s.store, s.view, (*store.Tx).Rounds)
	news := unknownRounds(said.Rounds, known)
	for _, round := range news[max(len(news)-maxRefetchedHeads, 0):] {
		// A marker is text that whoever can push may have edited.
		if _, notAnID := hex.DecodeString(round.Head); notAnID != nil || round.Head == "" || round.Head == now.Change.Head {
			continue
		}
		// A force-push may have taken the commit away for good.
		if earlier, err := s.refetch(ctx, pr, round.Head); err == nil {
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

func (s *Session) refetch(ctx context.Context, pr model.PullRequest, head string) (lifecycle.Snapshot, error) {
	from, err := s.app.commitsSource(ctx, pr.Ref.Repository, pr.Base, head)
	if err != nil {
		return lifecycle.Snapshot{}, err
	}
	earlier := s.beside(from)
	if err := earlier.keep(ctx); err != nil {
		return lifecycle.Snapshot{}, err
	}
	return earlier.snapshot(ctx)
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
		round.Snapshot, learned[round.Number] = cmp.Or(placer.KeyOf(round.Head), keys[round.Head]), true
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
	unseen, threads := map[string]model.Finding{}, map[string]model.Finding{}
	for _, f := range findings {
		if unseen[f.UID] = f; f.Posting != nil && f.Thread != nil {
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
		if !known || learned[remark.ClosedRound] && !f.Status.Closed() {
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
		if err := tx.SaveFinding(new(conversation.Vanish(f))); err != nil {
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

// syncPullRequest joins the session's reading, if it has one, to the record.
func (s *Session) syncPullRequest(ctx context.Context) error {
	if !s.Fresh() {
		return nil
	}
	return s.absorb(ctx, *s.hosting.reading)
}
