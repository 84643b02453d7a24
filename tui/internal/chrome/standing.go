package chrome

import (
	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// standingParts is the gist of where a pull request stands, the worst news first. It
// has the first part whatever the room, and the others as far as they fit.
func standingParts(th *theme.Theme, pr model.PullRequest, room int) []part {
	if !pr.Open() {
		return nil
	}
	var parts []part
	add := func(applies bool, words string, style theme.Style) {
		next := part{"  " + words, style}
		if applies && (len(parts) == 0 || widthOf(parts)+cells.Width(next.text) <= room) {
			parts = append(parts, next)
		}
	}
	s := standing.Of(pr)
	required := len(standing.RequiredChecks(pr, model.CheckFailed))
	objected := len(standing.ReviewersWho(pr, standing.ChangesRequested)) > 0
	approved := len(standing.ReviewersWho(pr, standing.Approved)) > 0 && s.Decision != "REVIEW_REQUIRED"
	add(required > 0, "✗ "+text.Pluralize(required, "required check"), th.Bad)
	add(required == 0 && pr.Listing().Checks == model.CheckFailed, "✗ checks", th.Bad)
	add(standing.Conflicts(pr), "conflicts", th.Bad)
	add(objected, "changes requested", th.Bad)
	add(pr.Draft, "draft", th.Muted)
	add(s.Queued, "in the merge queue", th.Good)
	add(s.AutoMerge != "" && !s.Queued, "auto-merge", th.Good)
	add(approved && !objected, "approved", th.Good)
	if place := standing.Place(s.Stack, pr.Ref.Number); place != "" {
		parts = append([]part{{"  " + place, th.Info}}, parts...)
	}
	return parts
}
