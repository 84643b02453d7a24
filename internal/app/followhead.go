package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxFollows is how many pushes one submit that nobody watches will follow.
const maxFollows = 3

// FollowHead opens the pull request at its new head, and says where the pending
// comments now fall. The head does not count as seen.
func (s *Session) FollowHead(ctx context.Context) (moved *Session, moves []submission.Note, err error) {
	before, err := s.Record.State(ctx)
	if err != nil {
		return nil, nil, err
	}
	moved, err = s.Reopen(ctx)
	if err != nil {
		return nil, nil, err
	}
	var after record.State
	_, err = moved.Sync(ctx)
	if err == nil {
		after, err = moved.Record.State(ctx)
	}
	if err != nil {
		moved.Close()
		return nil, nil, err
	}
	moves = []submission.Note{{Text: describePush(s.Source.Change(), moved.Source.Change())}}
	for _, was := range before.Findings {
		if now, ok := after.Finding(was.ID); ok && was.Pending() {
			moves = append(moves, submission.Note{FindingID: was.ID, Where: was.Anchor.Where(), Text: describeMove(was, now)})
		}
	}
	return moved, moves, nil
}

func describePush(was, now model.Change) string {
	if was.Head == now.Head {
		return fmt.Sprintf("the base moved from %.7s to %.7s: the change had %d files and has %d", was.Base, now.Base, len(was.Files), len(now.Files))
	}
	return fmt.Sprintf("the head moved from %.7s to %.7s", was.Head, now.Head)
}

func describeMove(was, now model.Finding) string {
	switch {
	case now.Status.Closed() && !now.Pending():
		return "now " + string(now.Status) + ", so it leaves the pending review"
	case now.Placement == model.Outdated:
		return "its code is gone"
	case record.PlaceOf(was.Anchor) == record.PlaceOf(now.Anchor):
		return "stays where it was"
	}
	return "now at " + now.Anchor.Where()
}

// SubmitUnseen is Submit with no preview. If the head has moved the comments move
// with it, but an approval is refused: nobody has read what it would approve.
func (s *Session) SubmitUnseen(ctx context.Context, o submission.SubmitOptions) (submission.Result, error) {
	var moves []submission.Note
	for follows := 0; ; follows++ {
		result, err := s.Outbox.Submit(ctx, o, nil)
		result.Notes = slices.Insert(result.Notes, 0, moves...)
		obstacle, _ := errors.AsType[*submission.Obstacle](err)
		if obstacle == nil || obstacle.Kind != submission.HeadMoved || follows == maxFollows {
			return result, err
		}
		if result.Final.Event == model.EventApprove {
			obstacle.Message += ", and an approval is only for a head that you have seen"
			return result, obstacle
		}
		o.Event = result.Final.Event
		moved, more, err := s.FollowHead(ctx)
		if err != nil {
			return result, err
		}
		defer moved.Close()
		s = moved
		moves = append(moves, more...)
	}
}
