package report

import (
	"cmp"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Tour is what tour prints.
type Tour struct {
	Generated bool    `json:"generated"`
	From      *string `json:"from"`
	Stops     []Stop  `json:"stops"`
}

// A Stop is one place on a tour. Problem says why it could not be placed.
type Stop struct {
	Path      string     `json:"path"`
	Side      model.Side `json:"side"`
	StartLine *int       `json:"start_line"`
	Line      *int       `json:"line"`
	Title     string     `json:"title"`
	Why       string     `json:"why"`
	Risk      string     `json:"risk"`
	Problem   *string    `json:"problem"`
}

// NewTour reports a tour.
func NewTour(tour agent.Tour) Tour {
	return Tour{Generated: tour.Generated, From: orNull(tour.From), Stops: each(tour.Stops, newStop)}
}

func newStop(stop brief.PlacedStop) Stop {
	out := Stop{
		Path: stop.Path, Side: cmp.Or(stop.Anchor.Side, model.Right), Line: orNull(stop.Anchor.Line),
		Title: stop.Title, Why: stop.Why, Risk: stop.Risk, Problem: orNull(stop.Problem),
	}
	if stop.Anchor.StartLine < stop.Anchor.Line {
		out.StartLine = &stop.Anchor.StartLine
	}
	return out
}
