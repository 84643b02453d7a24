// Package post writes the text that readers see on GitHub, and reads it back.
//
// A body is a run of sections, each of which ends in a hidden marker. A marker
// says what its section is and holds a digest of the section's text, so any
// machine can tell that someone edited it. No marker holds code or a rejection,
// no text that passes through a Writer can forge one, and no body is longer
// than MaxBody. Anyone can type a marker: parse only the user's own comments.
package post

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/model"
)

// version changes only when an older program would misread a marker. Adding a
// field or a kind does not change it.
const version = "v1"

// The kinds of section.
const (
	kindFinding     = "finding"
	kindReply       = "reply"
	kindReview      = "review"
	kindSummary     = "summary"
	kindConfigError = "config-error"
	kindEnd         = "end"
)

// A marker is the hidden end of a section. The JSON tags are a stored format.
type marker struct {
	Sum string `json:"sum"`
	// UID is that of the finding, the reply or the submission.
	UID       string       `json:"uid,omitempty"`
	Finding   *findingMark `json:"finding,omitempty"`
	Reply     *replyMark   `json:"reply,omitempty"`
	Rounds    []roundMark  `json:"rounds,omitempty"`
	Standings []Standing   `json:"standings,omitempty"`
}

type replyMark struct {
	Round    int          `json:"round"`
	Status   model.Status `json:"status,omitempty"`
	Occasion string       `json:"occasion,omitempty"`
	// To is the address of the comment answered, on a host that has no replies.
	To string `json:"to,omitempty"`
}

type roundMark struct {
	Number    int           `json:"n"`
	Head      string        `json:"head"`
	Score     int           `json:"score"`
	Verdict   model.Verdict `json:"verdict,omitempty"`
	Rewritten bool          `json:"rewritten,omitempty"`
}

// A Standing is a status that a finding's age alone does not imply.
type Standing struct {
	UID         string       `json:"uid"`
	Status      model.Status `json:"status"`
	ClosedRound int          `json:"closed,omitempty"`
	WaivedBy    string       `json:"waived_by,omitempty"`
}

func markRounds(rounds ...model.Round) []roundMark {
	marks := make([]roundMark, len(rounds))
	for i, r := range rounds {
		marks[i] = roundMark{r.Number, r.Head, r.Score, r.Verdict, r.Rewritten}
	}
	return marks
}

// A section is visible text and the marker that ends it.
type section struct {
	kind, text string
	marker
}

func (s section) String() string {
	s.Sum = digest(s.text)
	payload, _ := json.Marshal(s.marker) // strings and numbers cannot fail
	hidden := "<!-- gh-grippy:" + version + " " + s.kind + " " + base64.RawStdEncoding.EncodeToString(payload) + " -->"
	return paragraphs(s.text, hidden)
}

// digest ignores what changes without anyone rewording the text: line ends,
// surrounding space and ticked boxes.
func digest(text string) string {
	text = strings.NewReplacer("\r", "", "- [x]", "- [ ]").Replace(text)
	sum := sha256.Sum256([]byte(strings.TrimSpace(text)))
	return hex.EncodeToString(sum[:6])
}

// A marker has a line to itself, so one that a reply quotes is not read.
var markerLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^<!-- gh-grippy:(v\d+) ([a-z-]+) (\S+) -->[ \r]*$`)
})

var markerStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<!(--\s*gh-grippy)`)
})

// escapeMarkers breaks whatever looks like the start of a marker, in code too.
func escapeMarkers(text string) string { return markerStart().ReplaceAllString(text, "<! $1") }

// split cuts a body at its markers. rest is the text after the last one, and
// newer reports a marker of a version that this program does not know.
func split(body string) (sections []section, rest string, newer bool) {
	from := 0
	for _, at := range markerLine().FindAllStringSubmatchIndex(body, -1) {
		group := func(n int) string { return body[at[2*n]:at[2*n+1]] }
		if group(1) != version {
			newer = true
			continue
		}
		s := section{kind: group(2), text: trimBlankLines(body[from:at[0]])}
		payload, err := base64.RawStdEncoding.DecodeString(group(3))
		if err != nil || json.Unmarshal(payload, &s.marker) != nil {
			continue
		}
		sections = append(sections, s)
		from = at[1]
	}
	return sections, trimBlankLines(body[from:]), newer
}

// trimBlankLines keeps the first line's indentation, which Markdown reads.
func trimBlankLines(text string) string {
	return strings.TrimRight(strings.TrimLeft(text, "\r\n"), " \t\r\n")
}

func paragraphs(parts ...string) string { return joinNonEmpty("\n\n", parts...) }

func joinNonEmpty(separator string, parts ...string) string {
	var nonEmpty []string
	for _, part := range parts {
		if part != "" {
			nonEmpty = append(nonEmpty, part)
		}
	}
	return strings.Join(nonEmpty, separator)
}
