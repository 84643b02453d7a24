package review

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/lookups"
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

// A chunkAnswer is a model's answer about some chunks.
type chunkAnswer struct {
	Findings []rawFinding `json:"findings"`
	LookUp   string       `json:"look_up"`
}

// A rawFinding is a finding in the model's own words, before any of it is checked.
type rawFinding struct {
	Line       json.Number `json:"line,omitempty"`
	LastLine   json.Number `json:"last_line,omitempty"`
	Path       string      `json:"path,omitempty"`
	See        string      `json:"see,omitempty"`
	Quote      string      `json:"quote"`
	Title      string      `json:"title"`
	Body       string      `json:"body"`
	Category   string      `json:"category"`
	Severity   string      `json:"severity"`
	Suggestion string      `json:"suggestion"`
}

// A remark is a raw finding as it is cached with its chunk. It has no line
// numbers, so it stays true when the code moves.
type remark struct {
	rawFinding
	// Row is the line that the model named, as an index into the chunk.
	Row int `json:"row"`
	// Extra counts the lines after that one which the suggestion replaces.
	Extra int `json:"extra,omitempty"`
	// Cited is the other code that the finding rests on, if any. With AtCited it
	// is a changed line outside the chunk, and the finding's place.
	Cited   []lookups.Lookup `json:"cited,omitempty"`
	AtCited bool             `json:"at_cited,omitempty"`
}

// complete insists on the list itself: an answer without one is not "no findings".
func (r chunkAnswer) complete() bool {
	wordless := func(f rawFinding) bool { return strings.TrimSpace(f.Title+f.Body) == "" }
	return r.Findings != nil && len(r.Findings) <= maxAnswerFindings && !slices.ContainsFunc(r.Findings, wordless)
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

// A claim is a finding that waits for the second pass.
type claim struct {
	model.Finding
	chunk chunk
	// shown is the other code that the model had.
	shown []lookups.Lookup
	cited []lookups.Lookup
}

// claims turns a result's remarks into anchored findings.
func (e *Engine) claims(c chunk, result chunkResult) []claim {
	var all []claim
	for _, r := range result.Remarks {
		f := e.finding(c, r)
		if e.options.Strictness == relaxed && slices.Contains(minorCategories, f.Category) {
			continue
		}
		if r.AtCited {
			r.Cited = nil
		}
		f.Cited = e.citation(r.Cited)
		if !slices.ContainsFunc(all, func(other claim) bool { return lifecycle.Duplicate(f, other.Finding) }) {
			all = append(all, claim{f, c, result.Lookups, r.Cited})
		}
	}
	return all
}

// finished is the finding with what it rests on. The cited place is in the body,
// where the author will read it too.
func (c claim) finished() model.Finding {
	f := c.Finding
	f.Lookups = describeLookups(c.shown)
	for _, l := range c.cited {
		f.Body = strings.TrimSpace(f.Body + "\n\n" + seeAlso(l.Describe()))
	}
	return f
}

// describeLookups words lookups for the user.
func describeLookups(all []lookups.Lookup) []model.Lookup {
	var described []model.Lookup
	for _, l := range all {
		described = append(described, model.Lookup{
			What: cleanText(l.Describe(), longestTitle),
			Why:  cleanText(l.Arguments.Why, longestTitle),
		})
	}
	return distinct(described)
}

func (e *Engine) finding(c chunk, r remark) model.Finding {
	f := model.Finding{Source: model.FromModel, Origin: e.info.Model, Decision: model.Proposed}
	f.Category, f.Severity = r.classify()
	f.Body = cleanText(r.Body, longestBody)
	title := cmp.Or(strings.TrimSpace(r.Title), r.Body)
	f.Title = cleanText(strings.Join(strings.Fields(title), " "), longestTitle)

	file := c.file
	at, located := c.locate(r.Quote, r.Row)
	if r.AtCited {
		cited := r.Cited[0].Arguments
		file, located = e.code.Changed(cited.Path)
		at = location{place: place{model.Right, cited.Line, cited.Line}}
	}
	if !located {
		file = c.file
		at = location{}
	}
	snapshot := narrowedTo(e.subject.Snapshot, file)
	f.Tracking = trackingAt(snapshot, file.Path, at.place)
	code := strings.Join(f.Anchor.Text, "\n")
	f.Sensitive = holdsSecret(f.Anchor)
	switch {
	case !located:
		return foldedAsWrong(f, "The code that the model quoted is not in this file.")
	case strings.Contains(r.Body, exampleBody):
		return foldedAsWrong(f, "The model only repeated the example in its prompt.")
	case e.aboutMask(c, r.rawFinding, code):
		return foldedAsWrong(f, "The model speaks of the mask that hid a likely secret from it, which is not in the file.")
	case f.Sensitive:
	case at.start+r.Extra > at.end:
		at.end = at.start + r.Extra
		suggestOver(&f, trackingAt(snapshot, file.Path, at.place), r.Suggestion, at.fragment)
	default:
		suggest(&f, r.Suggestion, at.fragment)
	}
	return f
}

func holdsSecret(a model.Anchor) bool {
	code := strings.Join(a.Text, "\n")
	return safetext.MaskSecrets(code) != code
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
func withoutRepeats(earlier, later []claim) []claim {
	for i, match := range (lifecycle.Matcher{}).Match(findingsOf(later), findingsOf(earlier)) {
		if match < 0 {
			earlier = append(earlier, later[i])
		}
	}
	return earlier
}

func findingsOf(claims []claim) []model.Finding {
	found := make([]model.Finding, len(claims))
	for i, c := range claims {
		found[i] = c.Finding
	}
	return found
}
