package submission

import (
	"context"

	"github.com/gh-grippy/gh-grippy/model"
)

// A strategy is all that depends on a host's way of publishing.
type strategy struct {
	// publish takes the review's comments, replies and body one step further.
	publish func(r *run, ctx context.Context, plan Plan) error
	// discard deletes a draft that the plan gives up.
	discard func(r *run, ctx context.Context, draftID string) error
	// abandon deletes what this queue wrote in a draft, when a submit cannot go on.
	abandon func(r *run, ctx context.Context, d *draft) error
	// continues reports whether the review can be made from a draft that is there.
	continues func(b *builder, d *draft) bool
	// caveat is what the preview must say of a plan, if anything.
	caveat func(b *builder) string

	// batchSize is how many writes go in one request.
	batchSize int
	// oneReview says that every try fills the same review, which begins with its body.
	oneReview bool
	// publicAtOnce says that readers see a comment as soon as the host has taken it.
	publicAtOnce bool
	// verdictOnlyIfOpen says that a closed pull request refuses a review with a verdict.
	verdictOnlyIfOpen bool
}

func strategyOf(way model.Publishing) strategy {
	usual := strategy{
		discard:   (*run).discard,
		abandon:   (*run).abandonWhole,
		continues: (*builder).mayContinue,
		caveat:    func(*builder) string { return "" },
		batchSize: 1,
	}
	switch way {
	case model.PublishNotes:
		return notesStrategy(usual)
	case model.PublishAtOnce:
		return atOnceStrategy(usual)
	case model.PublishSeparately:
		return separateStrategy(usual)
	}
	return draftStrategy(usual)
}
