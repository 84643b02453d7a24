package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// maxHits is how often one check reports on one file. The last finding
	// counts the rest.
	maxHits = 20
	// maxHitsInChange is that for a whole change. A finding keeps a copy of its
	// line, so a long line counts once more for each hitBytes of it.
	maxHitsInChange = 2000
	hitBytes        = 4 << 10
	// longestLine is the most of a line that patterns for statements look at.
	longestLine = 2000
)

// A check looks at one added line at a time.
type check struct {
	rule     string
	severity model.Severity
	category string
	body     string
	// handwritten limits the check to files that people edit.
	handwritten bool
	sensitive   bool
	// closes starts a line that only ends what an earlier finding reported.
	closes string
	// extensions limits it to some languages.
	extensions []string
	// test gives a finding's title, or nothing. Next is the line that follows.
	test func(line, next string) string
}

// Checks runs the built-in checks over the lines that a change adds. No
// finding's wording quotes the code.
func Checks(s lifecycle.Snapshot) []model.Finding {
	var found []model.Finding
	tallies := map[string]*tally{}
	for _, f := range s.Change.Files {
		for _, c := range checksFor(f.Path) {
			t := cmp.Or(tallies[c.rule], &tally{})
			if hits := c.run(narrowedTo(s, f), f, t); len(hits) > 0 {
				found = append(found, hits...)
				t.last = len(found) - 1
				tallies[c.rule] = t
			}
		}
	}
	for _, t := range tallies {
		if t.elsewhere > 0 {
			found[t.last].Body += fmt.Sprintf("\n\nThe files after this one have %d more.", t.elsewhere)
		}
	}
	return found
}

// A tally is how much one check has reported on a change.
type tally struct {
	spent     int // of maxHitsInChange
	last      int // the index of its last finding
	elsewhere int // the hits in files that came too late for a finding
}

// Flags reports whether the check named rule has anything to say about some
// lines of a file, whether or not the change added them.
func Flags(rule, path string, lines []string) bool {
	for _, c := range checksFor(path) {
		for i, line := range lines {
			if c.rule == rule && c.test(withoutMark(line), lineAt(lines, i+1)) != "" {
				return true
			}
		}
	}
	return false
}

func withoutMark(line string) string { return strings.TrimPrefix(line, diff.ByteOrderMark) }

func lineAt(lines []string, index int) string {
	if index < len(lines) {
		return lines[index]
	}
	return ""
}

func checksFor(file string) []check {
	extension := strings.ToLower(path.Ext(file))
	handwritten := !(*Rules)(nil).SkipsPath(file)
	return slices.DeleteFunc(slices.Clone(builtInChecks()), func(c check) bool {
		otherLanguage := c.extensions != nil && !slices.Contains(c.extensions, extension)
		return otherLanguage || (c.handwritten && !handwritten)
	})
}

// narrowedTo narrows a snapshot to one file, so that anchoring costs no search.
func narrowedTo(s lifecycle.Snapshot, f model.File) lifecycle.Snapshot {
	s.Change.Files = []model.File{f}
	return s
}

func (c check) run(s lifecycle.Snapshot, f model.File, t *tally) []model.Finding {
	var found []model.Finding
	more := 0
	for _, hunk := range f.Hunks {
		for i, line := range hunk.Lines {
			if !line.Added() {
				continue
			}
			next := ""
			if i+1 < len(hunk.Lines) {
				next = hunk.Lines[i+1].Text
			}
			title := c.test(withoutMark(line.Text), next)
			alreadyReported := len(found) > 0 && c.isClosing(line.Text)
			switch {
			case title == "", alreadyReported:
			case len(found) == maxHits, t.spent >= maxHitsInChange:
				more++
			default:
				found = append(found, c.finding(s, f, hunk.Lines[i:], title))
				t.spent += 1 + len(line.Text)/hitBytes
			}
		}
	}
	if len(found) == 0 {
		t.elsewhere += more
	} else if more > 0 {
		found[len(found)-1].Body += fmt.Sprintf("\n\nThe rest of this file has %d more.", more)
	}
	return found
}

func (c check) isClosing(line string) bool {
	return c.closes != "" && strings.HasPrefix(line, c.closes)
}

// finding is on the first of the lines.
func (c check) finding(s lifecycle.Snapshot, f model.File, lines []model.Line, title string) model.Finding {
	line := lines[0]
	secretSum := ""
	if c.sensitive {
		secretSum = sumOfSecret(lines)
	}
	at := place{model.Right, line.New, line.New}
	if len(line.Text) > maxHitsInChange*hitBytes {
		at = place{}
		c.body = fmt.Sprintf("%s\n\nIt is on line %d, which is too long to keep.", c.body, line.New)
	}
	return model.Finding{
		Source: model.FromCheck, Origin: c.rule, Rule: c.rule,
		Wording:  model.Wording{Title: title, Body: c.body},
		Severity: c.severity, Category: c.category, Sensitive: c.sensitive, SecretSum: secretSum,
		Decision: model.Proposed,
		Tracking: trackingAt(s, f.Path, at),
	}
}

// A place is some lines of a file. The zero place is the whole file.
type place struct {
	side       model.Side
	start, end int
}

// trackingAt anchors a new finding. One that has no such lines falls back on
// its file rather than be lost.
func trackingAt(s lifecycle.Snapshot, path string, at place) model.Tracking {
	anchor, placement, err := lifecycle.AnchorAt(s, path, at.side, at.start, at.end)
	if err != nil {
		anchor, placement, _ = lifecycle.AnchorAt(s, path, model.Right, 0, 0) // s has the file
	}
	return model.Tracking{Anchor: anchor, Placement: placement, Status: model.New, Verified: anchor}
}
