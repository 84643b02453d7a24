package record

import (
	"context"
	"maps"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxSearchedCommits bounds the commits that are read to find the one that changed a thread.
const maxSearchedCommits = 10

// A codeChange names the commit that left a thread's code as it is.
type codeChange struct {
	Code   string `json:"code"` // a codeKey
	Commit string `json:"commit"`
	// Exact is false when Commit is only known to be no older than that one.
	Exact bool `json:"exact,omitempty"`
}

// changesDocument is by the finding's id. Only the pull request's author has one.
var changesDocument = store.Document[map[string]codeChange]{Scope: store.PerView, Name: "thread_changes"}

func commitIndex(pr model.PullRequest, id string) int {
	return slices.IndexFunc(pr.Commits, func(c model.Commit) bool { return c.ID == id })
}

// nameCommits finds the commit behind each thread that needs an answer, and plans the answers.
func (r *Record) nameCommits(ctx context.Context, pr model.PullRequest) error {
	if !pr.Mine || !pr.Open() {
		return nil
	}
	findings, err := Get(ctx, r, (*store.Tx).Findings)
	if err != nil {
		return err
	}
	known, err := Get(ctx, r, changesDocument.Get)
	if err != nil {
		return err
	}
	search := commitSearch{Record: r, pr: pr, trackers: map[string]*lifecycle.Tracker{}}
	changes := map[string]codeChange{}
	for _, f := range findings {
		change, ok := known[f.ID]
		switch {
		case !lifecycle.NeedsAnswer(f):
		case ok && change.Code == codeKey(f) && commitIndex(pr, change.Commit) >= 0:
			changes[f.ID] = change
		default:
			changes[f.ID] = search.find(ctx, f)
		}
	}
	if maps.Equal(changes, known) {
		return nil
	}
	if err := r.UpdateAsAnyone(ctx, func(tx *store.Tx) error { return changesDocument.Put(tx, changes) }); err != nil {
		return err
	}
	return r.settle(ctx)
}

// A commitSearch reads each commit of a pull request once.
type commitSearch struct {
	*Record
	pr       model.PullRequest
	trackers map[string]*lifecycle.Tracker
}

// find walks back from the head for as long as the thread's code is as it is now.
func (s commitSearch) find(ctx context.Context, f model.Finding) codeChange {
	unsure := codeChange{Code: codeKey(f), Commit: s.pr.Head}
	head := commitIndex(s.pr, s.pr.Head)
	written := commitIndex(s.pr, f.Thread.OriginalCommit)
	// Once the history is rewritten, nothing says which commit came after the thread.
	if written < 0 || written >= head {
		return unsure
	}
	original := f
	original.Tracking = model.Tracking{Anchor: f.Verified, Verified: f.Verified, Placement: model.Inline}
	for at := head; head-at <= maxSearchedCommits; at-- {
		found := codeChange{Code: unsure.Code, Commit: s.pr.Commits[at].ID, Exact: true}
		if at-1 == written {
			return found
		}
		before, ok := s.trackerAt(ctx, s.pr.Commits[at-1].ID)
		if !ok {
			break
		}
		if codeKey(before.Follow(original)) != found.Code {
			return found
		}
	}
	return unsure
}

func (s commitSearch) trackerAt(ctx context.Context, commit string) (*lifecycle.Tracker, bool) {
	if tracker, tried := s.trackers[commit]; tried {
		return tracker, tracker != nil
	}
	s.trackers[commit] = nil
	from, err := s.history.Hosted(ctx, s.pr, commit)
	if err != nil {
		return nil, false
	}
	snapshot, err := s.source.Beside(from).Snapshot(ctx)
	if err != nil {
		return nil, false
	}
	s.trackers[commit] = lifecycle.NewTracker(snapshot, func(key string) (lifecycle.Snapshot, bool) {
		then, err := s.snapshotAt(ctx, key)
		return then, err == nil
	})
	return s.trackers[commit], true
}
