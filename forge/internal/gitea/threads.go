package gitea

import (
	"slices"
	"strings"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// threads groups the comments, since Gitea has no thread ids. Its lines never move, so
// a thread has a Line only while the head is the one that it was written on.
func (talk conversation) threads(head string) []model.Thread {
	reviews := map[int64]sdk.PullReview{}
	for _, r := range talk.reviews {
		reviews[r.ID] = r
	}
	var threads []model.Thread
	for _, c := range talk.inReviews {
		review := reviews[c.ReviewID]
		comment := talk.comment(sdk.Comment{ID: c.ID, HTMLURL: c.HTMLURL, Poster: c.Reviewer, Body: c.Body, Created: c.Created, Updated: c.Updated})
		comment.ReviewID = talk.at.idOf(reviewKind, c.ReviewID)
		comment.Pending = review.State == sdk.ReviewStatePending
		own := model.Thread{
			ID: talk.at.idOf(threadKind, c.ID), URL: c.HTMLURL, Path: c.Path, Side: model.Right, OriginalLine: int(c.LineNum),
			OriginalCommit: review.CommitID, DiffHunk: c.DiffHunk, Outdated: review.CommitID != head,
			Resolved: c.Resolver != nil, ResolvedBy: login(c.Resolver), Comments: []model.Comment{comment},
		}
		if c.OldLineNum > 0 {
			own.Side = model.Left
			own.OriginalLine = int(c.OldLineNum)
		}
		if !own.Outdated {
			own.Line = own.OriginalLine
		}
		if at := threadOf(own, threads); at >= 0 {
			threads[at].Comments = append(threads[at].Comments, comment)
		} else {
			threads = append(threads, own)
		}
	}
	return threads
}

// threadOf finds the thread that a lone comment carries on, or gives -1. A marker can
// say that it opens one, or which it answers. Otherwise it joins the latest on its line,
// if that is of the same review, as a browser's reply is, or of the same code.
func threadOf(lone model.Thread, threads []model.Thread) int {
	comment := lone.Comments[0]
	marks := post.Parse(comment.Body)
	if len(marks.Findings) > 0 {
		return -1
	}
	_, answered, _ := strings.Cut(marks.ReplyTo, "#")
	isAnswered := func(c model.Comment) bool { return answered != "" && strings.HasSuffix(c.URL, "#"+answered) }
	inSameReview := func(c model.Comment) bool { return c.ReviewID == comment.ReviewID }
	for _, fits := range []func(model.Thread) bool{
		func(t model.Thread) bool { return slices.ContainsFunc(t.Comments, isAnswered) },
		func(t model.Thread) bool { return slices.ContainsFunc(t.Comments, inSameReview) },
		func(t model.Thread) bool { return lastRow(t.DiffHunk) == lastRow(lone.DiffHunk) },
	} {
		for at, t := range slices.Backward(threads) {
			samePlace := t.Path == lone.Path && t.Side == lone.Side && t.OriginalLine == lone.OriginalLine
			if samePlace && !t.Comments[0].Pending && fits(t) {
				return at
			}
		}
	}
	return -1
}

func lastRow(hunk string) string { return hunk[strings.LastIndex(hunk, "\n")+1:] }
