package brief

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// TourFile is where an author leaves a tour, from the repository's root.
	TourFile = git.TourFile
	// tourFence is the language of a tour's code block in a description.
	tourFence = "grippy-tour"
	// MaxStops bounds a tour.
	MaxStops = 500
)

const tourExample = `stops:
  - path: pay/retry.go
    line: 59
    quote: "a piece of that line"
    title: "A few words"
    why: "Why this changed, and why in this way."
    risk: "What could go wrong here."`

// A Stop is one place on a tour, as its author wrote it.
type Stop struct {
	Path      string     `yaml:"path" json:"path" required:"true"`
	Side      model.Side `yaml:"side" json:"side,omitempty" oneof:"RIGHT LEFT"`
	StartLine int        `yaml:"start_line" json:"start_line,omitempty" min:"1"`
	Line      int        `yaml:"line" json:"line,omitempty" min:"1"`
	// Quote is a piece of the stop's code. It finds the place when numbers are
	// missing or have gone stale.
	Quote string `yaml:"quote" json:"quote,omitempty"`
	Title string `yaml:"title" json:"title,omitempty"`
	Why   string `yaml:"why" json:"why" required:"true"`
	Risk  string `yaml:"risk" json:"risk,omitempty"`
}

// ParseTour reads a tour in YAML or JSON. Errors name the source and the line.
func ParseTour(source string, r io.Reader) ([]Stop, error) {
	var tour struct {
		Stops []Stop `yaml:"stops"`
	}
	if err := config.DecodeYAML(source, r, &tour); err != nil {
		return nil, err
	}
	if len(tour.Stops) == 0 || len(tour.Stops) > MaxStops {
		return nil, fmt.Errorf("%s has %d stops; a tour lists 1 to %d under \"stops:\"", source, len(tour.Stops), MaxStops)
	}
	for i := range tour.Stops {
		tour.Stops[i].Path = path.Clean(strings.ReplaceAll(tour.Stops[i].Path, `\`, "/"))
	}
	return tour.Stops, nil
}

// TourInDescription reads the tour in a pull request's description, and gives
// nil if there is none.
func TourInDescription(description string) ([]Stop, error) {
	source := []byte(description)
	var block *ast.FencedCodeBlock
	err := ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		if fenced, ok := node.(*ast.FencedCodeBlock); ok && strings.EqualFold(string(fenced.Language(source)), tourFence) {
			block = fenced
			return ast.WalkStop, nil
		}
		return ast.WalkContinue, nil
	})
	if err != nil || block == nil {
		return nil, err
	}
	return ParseTour("the "+tourFence+" block in the description", bytes.NewReader(block.Lines().Value(source)))
}
