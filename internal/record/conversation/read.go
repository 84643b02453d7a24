// Package conversation turns what is on a pull request into findings, sent
// actions and rounds, and joins those to what is known already. It does no I/O.
//
// Markers are believed only in the user's own comments, and nothing counts as
// posted while it sits in a pending review.
package conversation

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Remark is one finding as the host has it. Its anchor has no code yet.
type Remark struct {
	model.Finding
	// Sent holds the replies and the badge that this program put on its thread.
	Sent []model.Action

	editedAt time.Time // of the comment that holds it
}

// A Conversation is all that a pull request says of its review.
type Conversation struct {
	// Remarks has one entry for each UID.
	Remarks []Remark
	// Rounds are those that the user ended with a submit, the first first.
	Rounds []model.Round
}

type reader struct {
	remarks   []Remark
	position  map[string]int // by UID
	rounds    map[int]model.Round
	standings []post.Standing
}

// Read takes a pull request apart.
func Read(pr model.PullRequest) Conversation {
	r := reader{position: map[string]int{}, rounds: map[int]model.Round{}}
	for _, thread := range pr.Threads {
		if !thread.Comments[0].Pending {
			r.readThread(thread)
		}
	}
	for _, review := range pr.Reviews {
		r.readBody(review.Comment, review.SubmittedAt)
	}
	for _, comment := range pr.Comments {
		r.readBody(comment, cmp.Or(comment.EditedAt, comment.CreatedAt))
	}
	// The summary is rewritten at every submit, and so is never behind a badge.
	for _, standing := range r.standings {
		if i, ok := r.position[standing.UID]; ok {
			r.remarks[i].Status = standing.Status
			r.remarks[i].ClosedRound = standing.ClosedRound
		}
	}
	byNumber := func(a, b model.Round) int { return a.Number - b.Number }
	return Conversation{r.remarks, slices.SortedFunc(maps.Values(r.rounds), byNumber)}
}

// markers is empty for a comment whose markers cannot be believed.
func markers(c model.Comment) post.Post {
	if !c.Mine || c.Pending {
		return post.Post{}
	}
	return post.Parse(c.Body)
}

func (r *reader) add(remark Remark) bool {
	_, taken := r.position[remark.UID]
	if !taken {
		r.position[remark.UID] = len(r.remarks)
		r.remarks = append(r.remarks, remark)
	}
	return !taken
}

func (r *reader) readThread(thread model.Thread) {
	var sent []model.Action
	for _, comment := range thread.Comments {
		if action := markers(comment).Sent; action != nil {
			sent = append(sent, *action)
		}
	}
	opening := thread.Comments[0]
	if ours := markers(opening).Findings; len(ours) > 0 {
		f := ours[0]
		f.Thread = &thread
		f.CreatedAt = opening.CreatedAt
		f.Posting.CommentID = opening.ID
		f.Posting.URL = thread.URL
		if r.add(Remark{f, sent, opening.EditedAt}) {
			return
		}
	}
	r.add(Remark{withCIWording(begunElsewhere(thread)), sent, opening.EditedAt})
}

func begunElsewhere(thread model.Thread) model.Finding {
	opening := thread.Comments[0]
	uid := sha256.Sum256([]byte(thread.ID))
	return model.Finding{
		UID: hex.EncodeToString(uid[:10]), Source: model.FromThread, Origin: opening.Author, CreatedAt: opening.CreatedAt,
		Wording: wordingOf(opening), Decision: model.Proposed, Thread: &thread,
		Tracking: model.Tracking{Status: model.New, Anchor: model.Anchor{
			Path: thread.Path, Side: thread.Side, Line: thread.OriginalLine, StartLine: cmp.Or(thread.OriginalStartLine, thread.OriginalLine),
		}},
	}
}

// wordingOf keeps all of someone else's comment as the body. One that they posted
// with this program opens with badges, so it gets a title from the words after them.
func wordingOf(c model.Comment) model.Wording {
	wording := model.Wording{Body: post.Visible(c.Body)}
	if posted := post.Parse(c.Body).Findings; len(posted) > 0 && !strings.HasPrefix(wording.Body, posted[0].Summary()) {
		wording.Title = posted[0].Summary()
	}
	return wording
}

// readBody reads a review's body or a summary, which was written at some time.
func (r *reader) readBody(comment model.Comment, written time.Time) {
	body := markers(comment)
	var badges map[string][]model.Action
	if len(body.Findings) > 0 {
		badges = post.Badges(comment.Body)
	}
	for _, f := range body.Findings {
		f.Posting.URL = comment.URL
		f.CreatedAt = comment.CreatedAt
		r.add(Remark{f, badges[f.UID], comment.EditedAt})
	}
	for _, round := range body.Rounds {
		round.EndedAt = cmp.Or(r.rounds[round.Number].EndedAt, written)
		r.rounds[round.Number] = round
	}
	r.standings = append(r.standings, body.Standings...)
}
