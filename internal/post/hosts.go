package post

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/gh-grippy/gh-grippy/model"
)

// maxOffset is how many lines above its own a suggestion with offsets may replace.
const maxOffset = 100

// Piecemeal reports whether a host has no review as such. A review's body is then an
// ordinary comment, and its verdict a write of its own.
func Piecemeal(t model.Traits) bool {
	return t.Publishing == model.PublishNotes || t.Publishing == model.PublishSeparately
}

// inert keeps a text from running as commands with the poster's rights.
func (w Writer) inert(text string) string {
	if w.Traits.SlashCommands {
		return defuse(text)
	}
	return text
}

// commandStart allows for GitLab taking every \r out first.
var commandStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\r*/`) })

// HasCommand reports whether a line of a text could run as a command.
func HasCommand(text string) bool { return commandStart().MatchString(strings.TrimSpace(text)) }

// defuse indents each line that begins with a slash, in code too: what GitLab takes
// for code cannot be foreseen. The first is escaped, since space there may be trimmed.
func defuse(text string) string {
	words := strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == 0 })
	if strings.HasPrefix(words, "/") {
		text = `\` + words
	}
	return commandStart().ReplaceAllString(text, " /")
}

var suggestionOpening = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)(`{3,}|~{3,})[ \t]*suggestion.*") })

// withoutAlteredSuggestions makes plain code of each typed suggestion in which inert
// would indent a line, so that the space cannot be applied.
func (w Writer) withoutAlteredSuggestions(text string) string {
	if !w.Traits.SlashCommands {
		return text
	}
	var kept strings.Builder
	from := 0
	for _, at := range suggestionOpening().FindAllStringSubmatchIndex(text, -1) {
		fence := text[at[2]:at[3]]
		if code, _, _ := strings.Cut(text[at[1]:], "\n"+fence); commandStart().MatchString(code) {
			kept.WriteString(text[from:at[3]])
			from = at[1]
		}
	}
	return kept.String() + text[from:]
}

// suggestionLanguage is what opens a suggestion for a finding's lines, or empty if
// the host would not apply one.
func (w Writer) suggestionLanguage(m findingMark) string {
	above := m.Line - cmp.Or(m.StartLine, m.Line)
	switch {
	case w.Traits.Suggestions == model.SuggestRange:
		return "suggestion"
	case w.Traits.Suggestions == model.SuggestOffsets && above <= maxOffset:
		return suggestionWithOffsets(above)
	}
	return ""
}

// suggestionWithOffsets opens a suggestion for a comment's own line and some above it.
func suggestionWithOffsets(above int) string { return fmt.Sprintf("suggestion:-%d+0", above) }

var bareSuggestion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?m)(```|~~~)[ \t]*suggestion[ \t\r]*$") })

// withOffsets makes a suggestion that was typed for a range replace all of it, and
// not only its last line.
func (w Writer) withOffsets(text string, m findingMark) string {
	if w.Traits.Suggestions != model.SuggestOffsets {
		return text
	}
	return bareSuggestion().ReplaceAllString(text, "${1}"+w.suggestionLanguage(m))
}
