package reading

import (
	"context"
	"slices"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/diffview"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const sinceTitle = "Since your review"

// mayLand holds while the view may still go to the news by itself.
func (r *Reader) mayLand() bool {
	session := r.w.Session
	arriving := session.Target().Kind == app.PullRequest && session.Arriving()
	return arriving && session.Paths() == nil && !r.w.Touched
}

// land opens on what was pushed since the user's review, or else on the first answer.
func (r *Reader) land() {
	if !r.mayLand() {
		return
	}
	if !r.w.State.PushedSinceReview() {
		r.landOnAnswer()
		return
	}
	session := r.w.Session
	life := r.life
	r.landing = true
	ui.Go(r.w, func(ctx context.Context) (*excerptView, error) {
		if hasPlace, err := session.Record.ReadingWhole(ctx); hasPlace || err != nil {
			return nil, err
		}
		excerpt, err := session.Record.SinceReview(ctx)
		if err != nil {
			return nil, err
		}
		view := &excerptView{commit: notACommit, title: sinceTitle}
		view.fill(life, session, excerpt)
		return view, nil
	}, func(view *excerptView, _ error) { // without it, the whole change hides nothing
		r.landing = false
		switch {
		case view == nil:
			r.landOnAnswer()
		case len(view.files) == 0:
			r.w.Notify("It was pushed to, but the author's change is as you reviewed it.")
			r.landOnAnswer()
		case r.mayLand():
			r.showExcerpt(view)
		default:
			r.w.Notify("It was pushed to since your review: " + r.w.Keys.Key("since-review") + " shows what is new.")
		}
	})
}

// landOnAnswer is also for answers that the first look for news brings.
func (r *Reader) landOnAnswer() {
	busy := r.landing || r.landed || r.excerpt != nil
	if busy || !r.w.Ready || !r.mayLand() {
		return
	}
	for _, index := range r.shown {
		for _, f := range r.w.State.Findings {
			if f.Anchor.Path == r.files[index].Path && r.isAnswered(f) && r.diff.GoToBlock(f.ID) {
				r.landed = true
				r.begun = true
				r.w.Notify("Since your review: " + r.answers() + ".")
				return
			}
		}
	}
	if answers := r.answers(); answers != "" && answers != r.told {
		r.told = answers
		r.w.Notify("Since your review: " + answers + ".")
	}
}

func (r *Reader) isAnswered(f model.Finding) bool { return record.Answered(f) && r.w.State.Awaits(f) }

// answers says what others have said to the user, or is empty.
func (r *Reader) answers() string {
	count := 0
	for _, f := range r.w.State.Findings {
		if r.isAnswered(f) {
			count++
		}
	}
	var threads, general string
	if count > 0 {
		threads = text.Pluralize(count, "thread") + " answered"
	}
	if pr := r.w.State.PullRequest; pr != nil && record.NewGeneralComments(*pr) > 0 {
		general = text.Pluralize(record.NewGeneralComments(*pr), "general comment") + " under " + r.w.Keys.Key("pull-request")
	}
	return widget.Join(" · ", threads, general)
}

// news sums up the excerpt of what is new.
func (r *Reader) news() string {
	files := "nothing changed"
	if n := len(r.excerpt.files); n > 0 {
		files = text.Pluralize(n, "file") + " changed"
	}
	return widget.Join(" · ", files, r.answers())
}

// withEarlierTalk adds, to the blocks of what is new, the user's open threads that
// have no place in it. Those of other files go at its end.
func (r *Reader) withEarlierTalk(placed, all []diffview.Block) []diffview.Block {
	for _, b := range all {
		f := r.w.Finding(b.ID)
		if f == nil || !record.TakesPart(*f) || !r.w.State.Awaits(*f) {
			continue
		}
		if slices.ContainsFunc(placed, func(other diffview.Block) bool { return other.ID == b.ID }) {
			continue
		}
		if b.Anchor.Side == model.Left { // whose numbers are of another old side
			b.Anchor = model.Anchor{Path: b.Anchor.Path, Side: model.Right}
			b.Placement = model.WholeFile
		}
		placed = append(placed, b)
	}
	return placed
}
