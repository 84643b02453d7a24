package pullrequest

import (
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const headingWidth = 11

// standing draws each kind of fact beside its heading.
func (p page) standing() []string {
	var rows []string
	for _, section := range standing.Describe(p.PullRequest) {
		heading := section.Heading
		room := p.width - headingWidth
		facts := widget.Facts(p.th, section.Lines, room)
		if heading == "Checks" || heading == "Reviewers" { // which leaves the description in sight
			facts = cells.Flow(room, "   ", facts...)
		}
		for _, row := range facts {
			rows = append(rows, p.th.Muted.Render(cells.Fit(heading, headingWidth))+row)
			heading = ""
		}
	}
	if len(rows) > 0 {
		rows = append(rows, "")
	}
	return rows
}

// The ways through a stack.
const (
	up   = 1
	down = -1
)

// neighbour is the next pull request of the stack, or else the reason why there is none.
func (f *feature) neighbour(way int) (model.PullRequestRef, string) {
	if reason := f.unavailable(); reason != "" {
		return model.PullRequestRef{}, reason
	}
	pr := *f.w.State.PullRequest
	stack := standing.Of(pr).Stack
	next := stack.Index(pr.Ref.Number) + way
	switch {
	case pr.Standing == nil:
		return pr.Ref, "The stack has not been read yet."
	case len(stack.Entries) < 2:
		return pr.Ref, "This pull request is in no stack."
	case next < 0:
		return pr.Ref, "This is the bottom of the stack."
	case next == len(stack.Entries):
		return pr.Ref, "This is the top of the stack."
	}
	return model.PullRequestRef{Repository: pr.Ref.Repository, Number: stack.Entries[next].Number}, ""
}

func (f *feature) needNeighbour(way int) func() string {
	return func() string {
		_, reason := f.neighbour(way)
		return reason
	}
}

func (f *feature) climb(way int) func() {
	return func() {
		ref, _ := f.neighbour(way)
		f.w.Send(ui.Visit{Request: app.PullRequestTarget(ref).Request(), Instead: true})
	}
}
