package eval

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

const plainPrompt = `Review this change. List each bug that it introduces on a line of its own, as

path:line: what is wrong

where line is the number in the new file. If there is none, answer "No bugs."

`

// baseline is what one gets without the engine: one prompt, and the model's own
// word on where each problem is.
func baseline(ctx context.Context, client llm.Client, subject review.Subject) (outcome, error) {
	var patch strings.Builder
	for _, f := range subject.Snapshot.Change.Files {
		if !subject.Rules.Ignores(f.Path) {
			patch.Write(diff.Format(f))
		}
	}
	text := plainPrompt + subject.Title + "\n\n" + patch.String()
	request := llm.Request{Messages: []llm.Message{{Role: llm.User, Text: text}}}
	start := time.Now()
	reply, err := lookups.Chat(ctx, client, request)
	if ctx.Err() != nil || llm.IsSetup(err) {
		return outcome{}, err
	}
	took := time.Since(start)
	return outcome{
		found: plainFindings(subject.Snapshot, reply.Text), complete: err == nil,
		cost: review.Cost{Calls: 1, Usage: reply.Usage, Waited: took}, took: took,
	}, nil
}

var namedLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(?:\.\w+:|\bpath:|\bline:?) ?(\d+)`) })

// plainFindings is generous, since models keep loosely to a form in prose: any
// line of the answer that names a line of code is a finding.
func plainFindings(s lifecycle.Snapshot, answer string) []model.Finding {
	var found []model.Finding
	if len(s.Change.Files) == 0 {
		return nil
	}
	path := s.Change.Files[0].Path
	for text := range strings.Lines(answer) {
		for _, f := range s.Change.Files {
			if strings.Contains(text, f.Path) {
				path = f.Path
			}
		}
		if match := namedLine().FindStringSubmatch(text); match != nil {
			// A line that does not exist leaves the anchor empty, and counts as invalid.
			line, _ := strconv.Atoi(match[1])
			anchor, _, _ := lifecycle.AnchorAt(s, path, model.Right, 0, line)
			found = append(found, model.Finding{Wording: model.Wording{Body: text}, Tracking: model.Tracking{Anchor: anchor}})
		}
	}
	return found
}
