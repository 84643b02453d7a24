package folds

import (
	"strings"
	"unicode/utf8"
)

// A literal is a sort of string or comment.
type literal struct {
	open string
	// close is empty for one that runs to the end of its line.
	close string
	// embeds opens code inside a string.
	embeds string

	comment, multiline, escapes bool
	// nests is set where open may come again before close, and doubles where
	// close is escaped by writing it twice.
	nests, doubles bool
	// code is set for what embeds opened, and heredoc where close must begin a line.
	code, heredoc bool
	// whole is set where open is all of the literal.
	whole bool
}

func quoted(quote string) literal { return literal{open: quote, close: quote, escapes: true} }

func raw(open, closing string) literal { return literal{open: open, close: closing, multiline: true} }

func (l literal) long() literal {
	l.multiline = true
	return l
}

func (l literal) embedding(opening string) literal {
	l.embeds = opening
	return l
}

func formatString(x *lexer, text string, at int) (literal, bool) {
	prefix := wordBefore(text, at)
	lit := x.listed(text[at:])
	return lit.embedding("{"), len(prefix) <= 2 && strings.ContainsAny(prefix, "fFtT")
}

func scriptSlash(x *lexer, text string, at int) (literal, bool) {
	rest := text[at:]
	switch {
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"):
		return literal{}, false
	case strings.HasPrefix(rest, "/>"), strings.HasSuffix(text[:at], "<"):
		x.sawMarkup = true
		return literal{}, true
	}
	return pattern(text, at)
}

// pattern finds a regular expression. A slash divides after a value, unless it
// has a space before it and none after.
func pattern(text string, at int) (literal, bool) {
	before := strings.TrimRight(text[:at], " \t")
	keyword := wordBefore(before, len(before))
	afterValue := before != "" && endsValue(before[len(before)-1]) && !opensExpression[keyword]
	hugsRight := len(before) < at && !strings.HasPrefix(text[at+1:], " ") && !strings.HasPrefix(text[at+1:], "=")
	if afterValue && !hugsRight {
		return literal{}, false
	}
	inClass := false
	for end := at + 1; end < len(text); end++ {
		switch c := text[end]; {
		case c == '\\':
			end++
		case c == '[', c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return literal{open: text[at : end+1], whole: true}, true
		}
	}
	return literal{open: "/"}, true
}

var opensExpression = setOf("return typeof case yield await when if unless and or not")

func endsValue(c byte) bool { return isWord(c) || strings.IndexByte(")]\"'`", c) >= 0 }

func rustQuote(_ *lexer, text string, at int) (literal, bool) {
	if text[at] == '\'' {
		_, size := utf8.DecodeRuneInString(text[at+1:])
		isCharacter := strings.HasPrefix(text[at+1:], `\`) || strings.HasPrefix(text[at+1+size:], "'")
		return literal{}, !isCharacter // a lifetime
	}
	fence := len(strings.TrimRight(text[:at], "#"))
	prefix := wordBefore(text, fence)
	return raw(`"`, `"`+text[fence:at]), prefix == "r" || prefix == "br" || prefix == "cr"
}

func swiftQuote(_ *lexer, text string, at int) (literal, bool) {
	fence := text[len(strings.TrimRight(text[:at], "#")):at]
	quote := `"`
	if strings.HasPrefix(text[at:], `"""`) {
		quote = `"""`
	}
	return raw(quote, quote+fence), fence != ""
}

func directive(text string, at int) (literal, bool) {
	return literal{open: "#"}, strings.TrimSpace(text[:at]) == ""
}

func cSpecial(_ *lexer, text string, at int) (literal, bool) {
	const longestDelimiter = 16
	prefix := wordBefore(text, at)
	switch text[at] {
	case '#':
		return directive(text, at)
	case '\'':
		return literal{}, prefix != "" && isDigit(prefix[0]) // as in 1'000
	}
	delimiter, _, found := strings.Cut(text[at+1:min(len(text), at+2+longestDelimiter)], "(")
	if !found || !strings.HasSuffix(prefix, "R") {
		return literal{}, false
	}
	return raw(`"`, ")"+delimiter+`"`), true
}

func sharpSpecial(_ *lexer, text string, at int) (literal, bool) {
	if text[at] == '#' {
		return directive(text, at)
	}
	prefix := text[len(strings.TrimRight(text[:at], "$@")):at]
	lit := doubleQuoted
	switch {
	case strings.Contains(prefix, "@"):
		lit = raw(`"`, `"`)
		lit.doubles = true
	case strings.HasPrefix(text[at:], `"""`):
		fence := text[at : len(text)-len(strings.TrimLeft(text[at:], `"`))]
		return raw(fence, fence), true
	}
	if strings.Contains(prefix, "$") {
		lit.embeds = "{"
	}
	return lit, true
}

func phpHeredoc(x *lexer, text string, at int) (literal, bool) {
	if rest, found := strings.CutPrefix(text[at:], "<<<"); found {
		x.expectHeredoc(strings.TrimLeft(rest, " "))
	}
	return literal{}, false
}

func rubySpecial(x *lexer, text string, at int) (literal, bool) {
	rest := text[at:]
	switch {
	case at == 0 && strings.HasPrefix(rest, "=begin"):
		return literal{open: "=begin", close: "=end", multiline: true, heredoc: true}, true
	case at == 0 && strings.HasPrefix(rest, "__END__"):
		return raw("__END__", "\n"), true
	case strings.HasPrefix(rest, "<<"):
		x.expectHeredoc(strings.TrimLeft(rest[2:], "~-"))
	case rest[0] == '/':
		lit, found := pattern(text, at)
		if found && !lit.whole {
			lit = quoted("/").long()
		}
		return lit, found
	case rest[0] == '$' && len(rest) > 1 && !isWord(rest[1]):
		return literal{open: rest[:2], whole: true}, true
	case rest[0] == '%':
		return percentLiteral(rest)
	}
	return literal{}, false
}

func percentLiteral(rest string) (literal, bool) {
	const opening, closing = "([{<|!/", ")]}>|!/"
	at := 1
	if len(rest) > 2 && strings.IndexByte("qQwWiIrsx", rest[1]) >= 0 {
		at++
	}
	if at == len(rest) {
		return literal{}, false
	}
	which := strings.IndexByte(opening, rest[at])
	if which < 0 {
		return literal{}, false
	}
	lit := literal{open: rest[:at+1], close: closing[which : which+1], multiline: true, escapes: true}
	lit.nests = opening[which] != closing[which]
	return lit, true
}
