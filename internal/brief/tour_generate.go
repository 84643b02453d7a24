package brief

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

const tourTask = `Plan a tour of a code change for its reviewer: three to eight stops, in the order that makes
the change easiest to follow, beginning with its core. For each give the file's path, the number
and an exact quote of one line, a title of a few words, why that place matters, and what could go
wrong there.`

const tourSchema = `{"type":"object","additionalProperties":false,"required":["stops"],"properties":{"stops":{"type":"array","items":
{"type":"object","additionalProperties":false,"required":["path","line","quote","title","why","risk"],"properties":
{"path":{"type":"string"},"line":{"type":"integer"},"quote":{"type":"string"},
"title":{"type":"string"},"why":{"type":"string"},"risk":{"type":"string"}}}}}}`

// GenerateTour has the model plan a tour of some of a snapshot's files. Stops in
// files that are not in the change are dropped. Whole counts the files that the
// model was shown to their end.
func GenerateTour(ctx context.Context, client llm.Client, s lifecycle.Snapshot, files []model.File) (stops []Stop, whole int, err error) {
	// Code seldom has fewer bytes than this to a token, numbered lines included.
	const bytesPerToken = 2
	info := client.Info()
	material, whole := excerpts(files, (info.ContextTokens-info.MaxOutputTokens)*bytesPerToken-len(tourTask+tourSchema))
	var answer struct{ Stops []Stop }
	if err := ask(ctx, client, tourTask, tourSchema, material, &answer); err != nil {
		return nil, 0, fmt.Errorf("no tour was made: %w", err)
	}
	for _, stop := range answer.Stops[:min(len(answer.Stops), MaxStops)] {
		_, changed := s.Change.File(stop.Path)
		if placed := Place(s, stop); changed && placed.Anchor.Path != "" {
			stops = append(stops, placed.Pinned())
		}
	}
	if len(stops) == 0 {
		return nil, 0, errors.New("no tour was made: the model named no place in this change; try again, or another model")
	}
	return stops, whole, nil
}

// excerpts shares the room between files. What a short file leaves goes to those after it.
func excerpts(files []model.File, room int) (text string, whole int) {
	const leastShare = 400
	var out strings.Builder
	for i, file := range files {
		left := room - out.Len()
		if left < leastShare {
			break
		}
		excerpt, complete := numbered(file, max(left/(len(files)-i), leastShare))
		out.WriteString(excerpt)
		if complete {
			whole++
		}
	}
	return out.String(), whole
}

func numbered(file model.File, room int) (text string, complete bool) {
	var out strings.Builder
	fmt.Fprintf(&out, "File %q (%s)\n", file.Path, file.Status)
	for _, hunk := range file.Hunks {
		for _, l := range hunk.Lines {
			row := fmt.Sprintf("%d | %s\n", l.New, l.Text)
			if l.Added() {
				row = fmt.Sprintf("%d + %s\n", l.New, l.Text)
			} else if l.Deleted() {
				row = fmt.Sprintf("- %s\n", l.Text)
			}
			if out.Len()+len(row) > room {
				return out.String() + "(cut)\n", false
			}
			out.WriteString(row)
		}
	}
	return out.String(), true
}
