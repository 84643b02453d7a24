package review

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// The most bytes that are kept of a model's words.
const (
	longestTitle = 240 // the 80 characters that it is asked for, in any script
	longestBody  = 4000
)

// maxAnswerFindings is more than a model that means them gives for one chunk.
const maxAnswerFindings = 100

// A chunkAnswer is a model's answer about a chunk.
type chunkAnswer struct {
	Findings []rawFinding `json:"findings"`
	LookUp   string       `json:"look_up"`
}

// A rawFinding is a finding in the model's own words, before any of it is checked.
type rawFinding struct {
	Line       json.Number `json:"line,omitempty"`
	Quote      string      `json:"quote"`
	Title      string      `json:"title"`
	Body       string      `json:"body"`
	Category   string      `json:"category"`
	Severity   string      `json:"severity"`
	Suggestion string      `json:"suggestion"`
	// Row is Line as an index into the chunk, which stays true when the code moves.
	Row int `json:"row"`
}

// complete insists on the list itself: an answer without one is not "no findings".
func (r chunkAnswer) complete() bool {
	wordless := func(f rawFinding) bool { return strings.TrimSpace(f.Title+f.Body) == "" }
	return r.Findings != nil && len(r.Findings) <= maxAnswerFindings && !slices.ContainsFunc(r.Findings, wordless)
}

func (r chunkAnswer) inChunk(c chunk) []rawFinding {
	for i := range r.Findings {
		line, _ := r.Findings[i].Line.Float64() // a missing line is as good a hint as a wrong one
		r.Findings[i].Row = c.nearestRow(int(line))
		r.Findings[i].Line = ""
	}
	return r.Findings
}

// nearestRow prefers the right side, where both have a line of that number.
func (c chunk) nearestRow(line int) int {
	best := 0
	for i, r := range c.rows {
		away := distance(r.Number, line)
		bestAway := distance(c.rows[best].Number, line)
		if away < bestAway || (away == bestAway && r.Side() == model.Right) {
			best = i
		}
	}
	return best
}

func distance(a, b int) int { return max(a-b, b-a) }

// findings turns a result's raw findings into anchored findings.
func (e *Engine) findings(c chunk, result chunkResult) []model.Finding {
	var found []model.Finding
	for _, r := range result.Findings {
		f := e.finding(c, r)
		if e.options.Strictness == relaxed && slices.Contains(minorCategories, f.Category) {
			continue
		}
		f.Lookups = describeLookups(result.Lookups)
		if !slices.ContainsFunc(found, func(other model.Finding) bool { return lifecycle.Duplicate(f, other) }) {
			found = append(found, f)
		}
	}
	return found
}

func (e *Engine) finding(c chunk, r rawFinding) model.Finding {
	f := model.Finding{Source: model.FromModel, Origin: e.info.Model, Decision: model.Proposed}
	f.Category, f.Severity = r.classify()
	f.Body = cleanText(r.Body, longestBody)
	title := cmp.Or(strings.TrimSpace(r.Title), r.Body)
	f.Title = cleanText(strings.Join(strings.Fields(title), " "), longestTitle)

	at, located := c.locate(r.Quote, r.Row)
	f.Tracking = trackingAt(narrowedTo(e.subject.Snapshot, c.file), c.file.Path, at.place)
	code := strings.Join(f.Anchor.Text, "\n")
	f.Sensitive = safetext.MaskSecrets(code) != code
	switch {
	case !located:
		return foldedAsWrong(f, "The code that the model quoted is not in this file.")
	case strings.Contains(r.Body, exampleBody):
		return foldedAsWrong(f, "The model only repeated the example in its prompt.")
	case e.aboutMask(c, r, code):
		return foldedAsWrong(f, "The model speaks of the mask that hid a likely secret from it, which is not in the file.")
	}
	if !f.Sensitive {
		suggest(&f, r.Suggestion, at.fragment)
	}
	return f
}

func foldedAsWrong(f model.Finding, why string) model.Finding {
	f.Confidence = new(likelihoods["wrong"])
	f.Folded = why
	return f
}

// cleanText makes a model's words fit to store and post.
func cleanText(text string, limit int) string {
	return safetext.Shorten(safetext.MaskSecrets(strings.TrimSpace(text)), limit)
}

// classify holds a model to our words, where its server did not.
func (r rawFinding) classify() (category string, severity model.Severity) {
	category = keyword(r.Category)
	severity = model.Severity(keyword(r.Severity))
	if slices.Contains(minorCategories, category) {
		return category, model.Low
	}
	if !slices.Contains(majorCategories, category) {
		category = majorCategories[0]
	}
	if severity.Rank() == 0 {
		severity = model.Medium
	}
	return category, severity
}

// withoutRepeats adds a later run's findings to those of the earlier runs, which
// will have worded the same problem otherwise.
func withoutRepeats(earlier, later []model.Finding) []model.Finding {
	for i, match := range (lifecycle.Matcher{}).Match(later, earlier) {
		if match < 0 {
			earlier = append(earlier, later[i])
		}
	}
	return earlier
}
