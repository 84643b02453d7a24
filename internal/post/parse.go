package post

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// maxRound bounds the round numbers that a marker can make us believe.
const maxRound = 100_000

// A Post is what the markers in one body say.
type Post struct {
	// Text is the body without its markers.
	Text string
	// Marked is set when the body holds a marker, of any version.
	Marked bool
	// Edited is set when the body is not as this version would have left it.
	Edited bool

	// Findings holds the one finding of a thread's first comment, or those that
	// went into a review's body or the summary. Each is Accepted, and has the
	// anchor that it was posted at, without code. Its Posting has no id or URL.
	Findings []model.Finding
	// Sent is the action that a reply came from, or the badge that a finding's
	// comment shows, and otherwise nil. Only a reply has a UID.
	Sent *model.Action
	// ReplyTo is the address of the comment that a reply links to, if any.
	ReplyTo string
	// Submission is the UID of the submit that a review came from.
	Submission string
	// Remarks is the reviewer's own part of a review's body.
	Remarks string

	Summary     bool
	ConfigError bool
	// Rounds holds a review's round or the summary's history, oldest first,
	// without the time at which each ended.
	Rounds []model.Round
	// Standings is the summary's list of statuses other than new and persists.
	Standings []Standing
}

// Parse reads a body that the user wrote. A damaged marker counts as text.
func Parse(body string) Post {
	sections, rest, newer := split(body)
	p := Post{Text: Visible(body), Marked: newer || len(sections) > 0}
	p.Edited = p.Marked && (newer || rest != "")
	for i, s := range sections {
		p.Edited = p.Edited || s.Sum != digest(s.text)
		if i == len(sections)-1 { // what someone added below belongs to it
			s.text = paragraphs(s.text, rest)
		}
		p.read(s)
	}
	return p
}

// Badges gives, by UID, the badge that each finding in a body shows.
func Badges(body string) map[string][]model.Action {
	sections, _, _ := split(body)
	badges := map[string][]model.Action{}
	for _, s := range sections {
		var alone Post
		alone.read(s)
		if alone.Sent != nil && s.kind == kindFinding {
			badges[s.UID] = []model.Action{*alone.Sent}
		}
	}
	return badges
}

// Visible is anyone's body without the markers in it.
func Visible(body string) string {
	if !strings.Contains(body, "<!-- gh-grippy:") {
		return body
	}
	parts := markerLine().Split(body, -1)
	for i, part := range parts {
		parts[i] = trimBlankLines(part)
	}
	return paragraphs(parts...)
}

// Same reports whether two bodies have the same markers. Unless one is Edited,
// they then say the same, whatever GitHub did to their line ends.
func Same(a, b string) bool {
	return slices.EqualFunc(markerLine().FindAllString(a, -1), markerLine().FindAllString(b, -1),
		func(x, y string) bool { return strings.TrimSpace(x) == strings.TrimSpace(y) })
}

func (p *Post) read(s section) {
	switch s.kind {
	case kindFinding:
		if s.UID != "" && s.Finding != nil && s.Finding.valid() {
			f := s.Finding.finding(s.UID, s.text)
			f.Posting.InSummary = p.Summary
			p.Findings = append(p.Findings, f)
			if round := s.Finding.BadgeRound; round > 0 {
				p.Sent = &model.Action{Kind: model.Badge, Status: f.Status, Round: round, Decision: model.Accepted, Sent: true}
			}
		}
	case kindReply:
		if m := s.Reply; m != nil && s.UID != "" {
			words := strings.TrimSuffix(strings.TrimPrefix(s.text, replyHeader(m.To)), replyFooter(m.Round))
			p.ReplyTo = m.To
			p.Sent = &model.Action{
				UID: s.UID, Kind: model.Reply, Body: trimBlankLines(words),
				Status: m.Status, Round: m.Round, Occasion: m.Occasion, Decision: model.Accepted, Sent: true,
			}
		}
	case kindReview:
		p.Submission = s.UID
		p.Rounds = readRounds(s.Rounds)
		if !strings.HasPrefix(s.text, roundLinePrefix) {
			p.Remarks = s.text
		}
	case kindSummary:
		p.Summary = true
		p.Rounds = readRounds(s.Rounds)
		p.Standings = slices.DeleteFunc(s.Standings, func(s Standing) bool { return !knownStatus(s.Status) })
	case kindConfigError:
		p.ConfigError = true
	}
}

func readRounds(marks []roundMark) []model.Round {
	var rounds []model.Round
	last := 0
	for _, m := range marks {
		if m.Number > last && m.Number <= maxRound {
			last = m.Number
			rounds = append(rounds, model.Round{
				Number: m.Number, Head: m.Head, Score: min(max(m.Score, 0), 100), Verdict: m.Verdict, Rewritten: m.Rewritten,
			})
		}
	}
	return rounds
}

func (m findingMark) valid() bool {
	sources := []model.Source{model.FromHuman, model.FromModel, model.FromCheck, model.FromImport, model.FromAgent}
	knownSeverity := m.Severity == "" || m.Severity.Rank() > 0
	knownNames := slices.Contains(sources, m.Source) && knownStatus(m.Status) && knownSeverity
	knownSide := m.Side == model.Left || m.Side == model.Right
	validPlace := knownSide && m.StartLine >= 0 && m.StartLine <= m.Line
	validRounds := min(m.Since, m.Round) >= 0 && max(m.Since, m.Round) <= maxRound
	return knownNames && validPlace && validRounds
}

func (m findingMark) finding(uid, text string) model.Finding {
	f := model.Finding{
		UID: uid, Source: m.Source, Origin: m.Origin, Rule: m.Rule, Wording: m.wording(text),
		Severity: m.Severity, Category: m.Category, Verb: m.Verb, Sensitive: m.Sensitive,
		Decision: model.Accepted, Posting: &model.Posting{Round: m.Round, Head: m.Head, Plain: m.Plain},
		Tracking: model.Tracking{
			Anchor:    model.Anchor{Path: m.Path, Side: m.Side, StartLine: m.StartLine, Line: m.Line},
			Placement: m.Placement, Status: m.Status, SinceRound: m.Since,
		},
	}
	if m.Status.Closed() {
		f.ClosedRound = m.BadgeRound
	}
	return f
}

// wording takes apart what Writer.Finding put together. Whatever it does not
// recognise stays in the body.
func (m findingMark) wording(text string) model.Wording {
	var w model.Wording
	text = trimBlankLines(strings.TrimPrefix(text, m.header()))
	if title, ok := strings.CutPrefix(text, titlePrefix); ok && m.Titled {
		w.Title, text, _ = strings.Cut(title, "\n")
		w.Title = strings.TrimSpace(w.Title)
	}
	if at := strings.LastIndex(text, "<sub>"); at >= 0 && m.hasFooter() && strings.HasSuffix(text, "</sub>") {
		text = text[:at]
	}
	w.Body = trimBlankLines(text)
	if m.Suggests {
		w.Body, w.Suggestion = cutSuggestion(w.Body)
	}
	return w
}

// cutSuggestion takes the fenced block off the end of a text.
func cutSuggestion(text string) (body string, suggestion *string) {
	inner := strings.TrimRight(text, "`")
	fence := text[len(inner):]
	at := strings.LastIndex(inner, fence)
	if len(fence) < len("```") || at < 0 {
		return text, nil
	}
	_, code, _ := strings.Cut(inner[at:], "\n")
	if code != "\n" { // one blank line is not the same as none
		code = strings.TrimSuffix(code, "\n")
	}
	return trimBlankLines(strings.TrimSuffix(trimBlankLines(inner[:at]), suggestionLabel)), &code
}

func knownStatus(s model.Status) bool { return slices.Contains(model.Statuses(), s) }
