package markdown

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// Glamour decodes "&#27;" into a live escape, even in code, drops Vec<String>
// as if it were HTML, and eats backslashes in code. While it works, characters
// of the private use area stand in for the three that mislead it.
const ampersand, lessThan, backslash = "\uE000", "\uE001", "\uE002"

var (
	hide   = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("&", ampersand, "<", lessThan, `\`, backslash) })
	unhide = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer(ampersand, "&", lessThan, "<", backslash, `\`) })
	entity = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&#?\w+;?`) })
	tokens = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(strings.Join([]string{
			code,
			`<https?://[^\s<>&]+>`,
			`&#?\w+;`, `\\[<&]`, `[<&]`,
		}, "|"))
	})
)

// protect leaves Glamour no entity to decode and no HTML to drop. Taking code
// for prose, or the other way round, changes how it looks and nothing else.
func protect(text string, highlighted bool) string {
	return tokens().ReplaceAllStringFunc(text, func(token string) string {
		switch {
		case strings.Contains(token, "\n") && highlighted:
			return entity().ReplaceAllStringFunc(token, hideEntity)
		case strings.HasPrefix(token, "<http"):
			return token
		case token[0] == '&':
			token = safetext.Line(html.UnescapeString(token))
		case token[0] == '\\':
			token = token[1:]
		}
		return hide().Replace(token)
	})
}

// hideEntity leaves code such as &err as it is, for the highlighter's sake.
func hideEntity(text string) string {
	if html.UnescapeString(text) == text {
		return text
	}
	return hide().Replace(text)
}

func restore(drawn string) string { return unhide().Replace(drawn) }

// coloursOnly drops every sequence from a row but those that set a style.
func coloursOnly(row string) string {
	var out strings.Builder
	for row != "" {
		sequence, _, n, _ := ansi.DecodeSequence(row, ansi.NormalState, nil)
		row = row[n:]
		switch {
		case ansi.HasCsiPrefix(sequence) && strings.HasSuffix(sequence, "m"):
			out.WriteString(sequence)
		case !ansi.HasEscPrefix(sequence):
			out.WriteString(safetext.Line(sequence))
		}
	}
	return out.String()
}
