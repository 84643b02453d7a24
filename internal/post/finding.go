package post

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	titlePrefix     = "#### "
	suggestionLabel = "Suggested code:"
	separator       = " · "

	plainCodeNote = "its suggestion goes as plain code, with no button to apply it"
)

// A findingMark is a finding without its wording, which is visible, and without
// its code. The JSON tags are a stored format.
type findingMark struct {
	Source    model.Source   `json:"source"`
	Origin    string         `json:"origin,omitempty"`
	Rule      string         `json:"rule,omitempty"`
	Severity  model.Severity `json:"severity,omitempty"`
	Category  string         `json:"category,omitempty"`
	Verb      string         `json:"verb,omitempty"`
	Sensitive bool           `json:"sensitive,omitempty"`

	Head      string          `json:"head"`
	Path      string          `json:"path"`
	Side      model.Side      `json:"side"`
	StartLine int             `json:"start,omitempty"`
	Line      int             `json:"line,omitempty"`
	Placement model.Placement `json:"placement"`
	// Link is the permalink of lines that the comment does not sit on.
	Link string `json:"link,omitempty"`

	Since  int          `json:"since"`
	Round  int          `json:"round"`
	Status model.Status `json:"status"`
	// BadgeRound is the round in which Status was first shown, or 0.
	BadgeRound int `json:"badge,omitempty"`

	// Plain says that the user's own comment has no footer.
	Plain bool `json:"plain,omitempty"`
	// The rest say which parts the visible text has.
	Located  bool `json:"located,omitempty"`
	Titled   bool `json:"titled,omitempty"`
	Suggests bool `json:"suggests,omitempty"`
}

// Finding composes a finding's comment. Unless inPlace says that the comment
// will sit on exactly the finding's lines, the text names them, and a
// suggestion is plain code: GitHub would apply it to the wrong lines.
func (w Writer) Finding(f model.Finding, inPlace bool) Body {
	link := ""
	if !inPlace && f.Placement == model.OffDiff && w.Permalink != nil {
		link = w.Permalink(f.Anchor)
	}
	return w.compose(f, findingMark{
		Head: w.Head, Path: f.Anchor.Path, Side: f.Anchor.Side, StartLine: f.Anchor.StartLine, Line: f.Anchor.Line,
		Placement: f.Placement, Round: w.Round, Status: f.Status, Located: !inPlace, Link: link,
		Plain: w.OwnWords && f.Source == model.FromHuman,
	})
}

// Reword puts a finding's current wording into its posted comment, which keeps
// its place and badge. Any other body comes back as it is.
func (w Writer) Reword(posted string, f model.Finding) Body {
	s, ok := onlyFinding(posted)
	if !ok {
		return Body{Text: posted}
	}
	return w.compose(f, *s.Finding)
}

// Rebadge shows a status on a posted comment and leaves its words alone. Any
// other body comes back as it is.
func Rebadge(posted string, status model.Status, round int) string {
	s, ok := onlyFinding(posted)
	if !ok {
		return posted
	}
	words := trimBlankLines(strings.TrimPrefix(s.text, s.Finding.header()))
	s.Finding.Status = status
	s.Finding.BadgeRound = round
	s.text = paragraphs(s.Finding.header(), words)
	return s.String()
}

// Amend changes one finding in a review's body, which must not be Edited. Change
// is given that finding as if it were a comment of its own.
func Amend(review, uid string, change func(string) string) string {
	sections, _, _ := split(review)
	parts := make([]string, len(sections))
	for i, s := range sections {
		parts[i] = s.String()
		if s.kind == kindFinding && s.UID == uid {
			parts[i] = change(parts[i])
		}
	}
	return paragraphs(parts...)
}

func onlyFinding(body string) (section, bool) {
	sections, _, _ := split(body)
	if len(sections) != 1 || sections[0].Finding == nil {
		return section{}, false
	}
	return sections[0], true
}

func (w Writer) compose(f model.Finding, m findingMark) Body {
	name := func(text string) string { return safetext.Shorten(safetext.MaskSecrets(text), maxLabel/3) }
	m.Source = f.Source
	m.Origin = name(f.Origin)
	m.Rule = name(f.Rule)
	m.Verb = name(f.Verb)
	m.Severity = f.Severity
	m.Category = name(f.Category)
	m.Sensitive = f.Sensitive
	m.Since = f.SinceRound

	title := label(f.Title)
	explanation := f.Body
	if len(f.Title) > maxLabel {
		explanation = paragraphs(f.Title, f.Body)
	}
	m.Titled = title != ""
	if m.Titled {
		title = titlePrefix + title
	}
	room := maxText - 3*len(m.Path+m.Link) // once in the header, and once encoded
	body := w.prose(explanation, f.Source == model.FromHuman, room)
	if m.onItsLines() {
		body.Text = w.withOffsets(body.Text, m)
	}
	suggestion, note := w.suggestion(f, m, room-len(body.Text))
	m.Suggests = suggestion != ""
	if note != "" {
		body.Notes = append(body.Notes, note)
	}
	text := paragraphs(m.header(), title, body.Text, suggestion, m.footer(f.ID))
	body.Text = section{kindFinding, w.inert(text), marker{UID: f.UID, Finding: &m}}.String()
	return body
}

func (w Writer) suggestion(f model.Finding, m findingMark, room int) (block, note string) {
	if f.Suggestion == nil {
		return "", ""
	}
	code := *f.Suggestion
	if w.mask(code, true) != code || strings.Contains(code, safetext.Mask) {
		return "", "its suggestion holds a secret and is left out"
	}
	language := w.suggestionLanguage(m)
	block = safetext.Fenced(language, code)
	safe := escapeMarkers(strings.ToValidUTF8(code, "\uFFFD"))
	arrivesExactly := safe == code && w.inert(block) == block
	offered := m.onItsLines() && language != ""
	applies := offered && !f.Rewritten() && arrivesExactly
	// GitHub shows the lines that a suggestion replaces, so one on a secret would quote it.
	if !applies || m.Sensitive {
		block = paragraphs(suggestionLabel, safetext.Fenced("", safe))
		note = plainCodeNote
	}
	if len(block) > room {
		return "", "its suggestion is too long to post and is left out"
	}
	return block, note
}

func (m findingMark) onItsLines() bool { return !m.Located && m.Side == model.Right && m.Line > 0 }

// header is the first line: badges, category and, if need be, the place.
func (m findingMark) header() string {
	var badge, category, place string
	if m.Severity != "" {
		badge = statusBadge(m.Status, m.BadgeRound)
		category = escapeMarkers(safetext.MarkdownLine(m.Category))
	}
	ownGeneralRemark := m.Source == model.FromHuman && m.Placement == model.WholeChange
	if m.Located && !ownGeneralRemark {
		place = locate(model.Anchor{Path: m.Path, Side: m.Side, StartLine: m.StartLine, Line: m.Line}, m.Placement)
	}
	if m.Link != "" {
		place = "[" + place + "](" + m.Link + ")"
	}
	return joinNonEmpty(separator, badge, severityBadge(m.Severity), category, place)
}

// hasFooter is false for a person's plain comment, which should look like one.
func (m findingMark) hasFooter() bool {
	return m.Source != model.FromHuman || (m.Severity != "" && !m.Plain)
}

func (m findingMark) footer(id string) string {
	if !m.hasFooter() {
		return ""
	}
	var finder string
	name := joinNonEmpty(" ", slices.Compact([]string{m.Origin, m.Rule})...)
	if name != "" && m.Source != model.FromHuman {
		// With no angle bracket in it, the name cannot pass for the footer's start.
		finder = "found by " + safetext.CodeSpan(strings.ReplaceAll(name, "<", "‹"))
	}
	return "<sub>" + joinNonEmpty(separator, "gh grippy", id, fmt.Sprintf("round %d", m.Round), finder) + "</sub>"
}

func severityBadge(s model.Severity) string {
	if s == "" {
		return ""
	}
	dots := [...]string{"⚪", "🔵", "🟡", "🟠", "🔴"}
	return dots[s.Rank()] + " **" + strings.ToUpper(string(s)) + "**"
}

func statusBadge(s model.Status, round int) string {
	switch {
	case round == 0:
		return ""
	case s.Closed():
		return "✅ **RESOLVED**"
	case s == model.Persists:
		return fmt.Sprintf("⏳ **PERSISTS (round %d)**", round)
	}
	return ""
}

func locate(a model.Anchor, placement model.Placement) string {
	place := escapeMarkers(safetext.CodeSpan(a.Where()))
	switch {
	case placement == model.WholeChange:
		return "On the whole change"
	case placement == model.Outdated:
		return place + " in an earlier version"
	case a.Side == model.Left && a.Line > 0:
		return place + " before the change"
	}
	return place
}
