package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxFollows is how many pushes one submit that nobody watches will follow.
const maxFollows = 3

// FollowHead opens the pull request at its new head, and says where the pending
// comments now fall. The head does not count as seen.
func (s *Session) FollowHead(ctx context.Context) (moved *Session, moves []submission.Note, err error) {
	before, err := s.State(ctx)
	if err != nil {
		return nil, nil, err
	}
	if moved, err = s.Reopen(ctx); err != nil {
		return nil, nil, err
	}
	var after State
	if _, err = moved.Sync(ctx); err == nil {
		after, err = moved.State(ctx)
	}
	if err != nil {
		moved.Close()
		return nil, nil, err
	}
	moves = []submission.Note{{Text: fmt.Sprintf("the head moved from %.7s to %.7s", s.Change().Head, moved.Change().Head)}}
	for _, was := range before.Findings {
		if now, ok := after.Finding(was.ID); ok && was.Pending() {
			moves = append(moves, submission.Note{FindingID: was.ID, Where: was.Anchor.Where(), Text: describeMove(was, now)})
		}
	}
	return moved, moves, nil
}

func describeMove(was, now model.Finding) string {
	switch {
	case now.Status.Closed() && !now.Pending():
		return "now " + string(now.Status) + ", so it leaves the pending review"
	case now.Placement == model.Outdated:
		return "its code is gone"
	case PlaceOf(was.Anchor) == PlaceOf(now.Anchor):
		return "stays where it was"
	}
	return "now at " + now.Anchor.Where()
}

// SubmitUnseen is Submit with no preview. If the head has moved the comments move
// with it, but an approval is refused: nobody has read what it would approve.
func (s *Session) SubmitUnseen(ctx context.Context, o SubmitOptions) (submission.Result, error) {
	var moves []submission.Note
	for follows := 0; ; follows++ {
		result, err := s.Submit(ctx, o, nil)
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
		s, moves = moved, append(moves, more...)
	}
}
