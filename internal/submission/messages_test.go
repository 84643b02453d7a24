package submission

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestAGeneralCommentArrivesOnceAndMakesNoReview(t *testing.T) {
	for name, tc := range map[string]struct {
		fault fakegithub.Fault
		stale int
	}{
		"with no fault":                 {},
		"when readings lag":             {stale: 2},
		"when the reply is lost":        {fault: lostReply},
		"when it is lost and they lag":  {fault: lostReply, stale: 2},
		"when the request never landed": {fault: fakegithub.Fault{Failure: fakegithub.BadGateway}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newSendFixture(t)
			f.Messages = []record.Message{{UID: "one", Body: "Yes, after lunch."}, {UID: "two", Body: "Or tomorrow."}}
			f.fail(summaryMutation, 1, tc.fault, tc.stale)
			checkEqual(t, "the result", f.mustSend().Counts(), "2 general comments")
			f.mustSend()
			var said []string
			for _, c := range f.pull.Comments() {
				said = append(said, post.Visible(c.Body))
			}
			checkEqual(t, "the comments", said, []string{"Yes, after lunch.", "Or tomorrow."})
			checkEqual(t, "the reviews", len(f.pull.Reviews()), 0)
		})
	}
}

func TestAGeneralCommentTakenBackDuringTheReviewIsNotSent(t *testing.T) {
	f := newSendFixture(t)
	f.accept("a", 12)
	f.Messages = []record.Message{{UID: "one", Body: "Never mind."}}
	f.fail(startMutation, 1, fakegithub.Fault{Then: func() { f.takenBack = []string{"one"} }}, 0)
	f.mustSend()
	checkEqual(t, "the comments", len(f.pull.Comments()), 0)
}

func TestAReactionIsWrittenOnceOrDroppedWithItsComment(t *testing.T) {
	f := newSendFixture(t)
	kept := f.pull.Comment("author", "Ready.")
	gone := f.pull.Comment("author", "Oops.")
	f.pull.Delete(gone)
	f.Messages = []record.Message{
		{UID: "one", Reaction: model.ReactRocket, CommentID: kept}, {UID: "two", Reaction: model.ReactEyes, CommentID: gone},
	}
	f.fail("addReaction", 1, lostReply, 0)
	result := f.mustSend()
	checkEqual(t, "the result", result.Counts(), "1 reaction")
	checkEqual(t, "the writes", f.writes(), []string{"addReaction"})
	checkEqual(t, "the reactions", f.read().Reactions[kept], []model.Reaction{{Kind: model.ReactRocket, Mine: true}})
	checkEqual(t, "what is dropped", result.Final.Dropped, []string{"two"})
}
