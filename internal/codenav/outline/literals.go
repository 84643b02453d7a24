package outline

import (
	"strings"
	"unicode/utf8"
)

// A literalFunc gives the length of the comment or string that starts at
// source[at], or 0 if none does.
type literalFunc func(source string, at int) int

// withoutLiterals turns comments and strings into spaces, so that the braces and words
// in them mislead no one. Every offset and line end stays where it was.
func withoutLiterals(source string, literal literalFunc) string {
	out := []byte(source)
	for at := 0; at < len(out); {
		end := at + literal(source, at)
		if end == at {
			at++
		}
		for ; at < end; at++ {
			if out[at] != '\n' {
				out[at] = ' '
			}
		}
	}
	return string(out)
}

func pythonLiteral(source string, at int) int {
	rest := source[at:]
	switch {
	case rest[0] == '#':
		return restOfLine(rest)
	case strings.HasPrefix(rest, `"""`), strings.HasPrefix(rest, `'''`):
		return longString(rest, rest[:3])
	}
	return shortString(rest)
}

func cLiteral(source string, at int) int {
	rest := source[at:]
	switch {
	case strings.HasPrefix(rest, `"""`):
		return longString(rest, `"""`)
	case rest[0] == '#':
		return directive(rest)
	}
	return max(comment(rest), shortString(rest))
}

func scriptLiteral(source string, at int) int {
	rest := source[at:]
	switch {
	case rest[0] == '`':
		return longString(rest, "`")
	case comment(rest) > 0:
		return comment(rest)
	case rest[0] == '/':
		// A slash divides after a value, and opens a pattern after an operator.
		before := strings.TrimRight(source[:at], " \t")
		if before != "" && strings.ContainsAny(before[len(before)-1:], "(,=:[!&|?") {
			return closedOnLine(rest)
		}
	}
	return shortString(rest)
}

func rustLiteral(source string, at int) int {
	rest := source[at:]
	switch {
	case strings.HasPrefix(rest, `r#"`):
		return lengthThrough(rest, 3, `"#`)
	case rest[0] == '"':
		return longString(rest, `"`)
	case rest[0] == '\'':
		// One character between quotes, or else a lifetime.
		_, size := utf8.DecodeRuneInString(rest[1:])
		if strings.HasPrefix(rest[1:], `\`) || strings.HasPrefix(rest[1+size:], "'") {
			return closedOnLine(rest)
		}
	}
	return comment(rest)
}

func comment(rest string) int {
	switch {
	case strings.HasPrefix(rest, "//"):
		return restOfLine(rest)
	case strings.HasPrefix(rest, "/*"):
		return lengthThrough(rest, 2, "*/")
	}
	return 0
}

// directive measures a preprocessor line with its continuations.
func directive(rest string) int {
	end := restOfLine(rest)
	for end < len(rest) && strings.HasSuffix(strings.TrimSuffix(rest[:end], "\r"), `\`) {
		end += 1 + restOfLine(rest[end+1:])
	}
	return end
}

func restOfLine(rest string) int {
	if end := strings.IndexByte(rest, '\n'); end >= 0 {
		return end
	}
	return len(rest)
}

func lengthThrough(rest string, from int, closer string) int {
	if end := strings.Index(rest[from:], closer); end >= 0 {
		return from + end + len(closer)
	}
	return len(rest)
}

func longString(rest, quote string) int {
	for at := len(quote); at < len(rest); at++ {
		if rest[at] == '\\' {
			at++
		} else if strings.HasPrefix(rest[at:], quote) {
			return at + len(quote)
		}
	}
	return len(rest)
}

func shortString(rest string) int {
	if rest[0] != '"' && rest[0] != '\'' {
		return 0
	}
	return closedOnLine(rest)
}

// closedOnLine measures up to the next rest[0]. One that is not closed nearby
// on its line, like an apostrophe in markup, opens nothing.
func closedOnLine(rest string) int {
	const farthest = 4096
	for at := 1; at < min(len(rest), farthest) && rest[at] != '\n'; at++ {
		switch rest[at] {
		case '\\':
			at++
		case rest[0]:
			return at + 1
		}
	}
	return 0
}
