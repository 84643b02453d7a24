package card

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// prose draws a comment, with each suggestion in it as a diff against the anchor's lines.
func prose(th *theme.Theme, body string, at model.Anchor, width int) []string {
	if len(at.Text) == 0 || at.Side == model.Left {
		return markdown.Render(th, body, width)
	}
	var rows []string
	for _, part := range post.SplitSuggestions(body, len(at.Text)) {
		if !part.Suggests && strings.TrimSpace(part.Text) == "" {
			continue
		}
		if len(rows) > 0 {
			rows = append(rows, "")
		}
		if part.Suggests {
			rows = append(rows, suggestion(th, at, part.Text, width)...)
		} else {
			rows = append(rows, markdown.Render(th, part.Text, width)...)
		}
	}
	return rows
}

// writtenOn is the anchor with the lines that the finding was written on. Against
// newer lines, a suggestion would seem to undo them.
func (s Subject) writtenOn() model.Anchor {
	at := s.Anchor
	if s.Rewritten() && len(s.Original) > 0 {
		at.Text = s.Original
	}
	return at
}
