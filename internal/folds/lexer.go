package folds

import (
	"slices"
	"strings"
)

// Traits are what the lexer knows of a line.
type traits uint8

const (
	startsInString traits = 1 << iota
	startsInComment
	endsInLiteral
	// opaque marks a line whose quotes did not add up, or that is continued.
	opaque
	// unsure marks a line below a part of the file that could not be read.
	unsure
	// inBrackets marks a line whose start a bracket makes a continuation.
	inBrackets
	onlyComment
)

func (t traits) any(of traits) bool { return t&of != 0 }

// A span is a string or comment within a line.
type span struct {
	start, end int
	comment    bool
	// toEnd is set where only the line's end closes it.
	toEnd bool
}

// A lexer tells code from strings and comments, a line at a time.
type lexer struct {
	lang *language
	// open holds the literals around the present place, the outermost first.
	open     []literal
	heredocs []literal // those that begin on the next line
	brackets []byte
	// spans are those of the last line.
	spans     []span
	sawMarkup bool
}

func (x *lexer) read(text string) traits {
	x.spans = x.spans[:0]
	found := x.startTraits()
	text = strings.TrimSuffix(text, "\r")
	for at := 0; at < len(text); {
		start := at
		if len(x.open) == 0 {
			start, at = x.readCode(text, at)
		}
		if start == len(text) {
			break
		}
		next := span{start: start}
		if len(x.open) > 0 {
			next.comment = x.open[0].comment
			next.toEnd = x.open[0].close == ""
		}
		for len(x.open) > 0 && at < len(text) {
			at = x.readLiteral(text, at)
		}
		next.end = min(at, len(text))
		x.spans = append(x.spans, next)
	}
	hasOneComment := len(x.spans) == 1 && x.spans[0].comment
	if hasOneComment && isBlank(text[:x.spans[0].start]) && isBlank(text[x.spans[0].end:]) {
		found |= onlyComment
	}
	return found | x.endLine(text)
}

func (x *lexer) startTraits() traits {
	var found traits
	switch {
	case len(x.open) > 0 && x.open[0].comment:
		found = startsInComment
	case len(x.open) > 0:
		found = startsInString
	}
	if len(x.brackets) > 0 && (x.lang.layout == offside || x.brackets[len(x.brackets)-1] != '{') {
		found |= inBrackets
	}
	return found
}

// readCode goes as far as the next literal, and returns where that starts and
// where its opening ends.
func (x *lexer) readCode(text string, at int) (start, end int) {
	for ; at < len(text); at++ {
		c := text[at]
		if !x.lang.stops[c] {
			continue
		}
		switch c {
		case '(', '[', '{':
			x.brackets = append(x.brackets, c)
		case ')', ']', '}':
			x.brackets = x.brackets[:max(0, len(x.brackets)-1)]
		default:
			if size := x.enter(text, at); size > 0 {
				return at, at + size
			}
		}
	}
	return at, at
}

// enter opens the literal that starts at text[at], and returns the size of its opening.
func (x *lexer) enter(text string, at int) int {
	var lit literal
	found := false
	if strings.IndexByte(x.lang.specials, text[at]) >= 0 {
		lit, found = x.lang.special(x, text, at)
	}
	if !found {
		lit = x.listed(text[at:])
	}
	if lit.open != "" && !lit.whole {
		x.open = append(x.open, lit)
	}
	return len(lit.open)
}

func (x *lexer) listed(rest string) literal {
	for i := range x.lang.literals {
		if strings.HasPrefix(rest, x.lang.literals[i].open) {
			return x.lang.literals[i]
		}
	}
	return literal{}
}

// readLiteral goes on until the innermost literal closes or opens another.
func (x *lexer) readLiteral(text string, at int) int {
	lit := x.open[len(x.open)-1]
	switch {
	case lit.close == "":
		return len(text)
	case lit.heredoc:
		return x.readHeredoc(text, at, lit.close)
	case lit.code:
		return x.readEmbedded(text, at, lit)
	}
	nestedOpening := lit.open
	if !lit.comment {
		nestedOpening = lit.open[len(lit.open)-1:]
	}
	for ; at < len(text); at++ {
		rest := text[at:]
		switch {
		case lit.embeds == "{" && begins(rest, "{{"), lit.doubles && begins(rest, `""`):
			at++
		case begins(rest, lit.embeds):
			x.open = append(x.open, embedded(lit.embeds))
			return at + len(lit.embeds)
		case lit.escapes && rest[0] == '\\':
			at++
		case begins(rest, lit.close):
			x.open = x.open[:len(x.open)-1]
			return at + len(lit.close)
		case lit.nests && begins(rest, nestedOpening):
			x.open = append(x.open, lit)
			return at + len(nestedOpening)
		}
	}
	return at
}

// begins is a quick strings.HasPrefix that is false for an empty prefix.
func begins(text, prefix string) bool {
	return prefix != "" && text[0] == prefix[0] && strings.HasPrefix(text, prefix)
}

func embedded(opening string) literal {
	if strings.HasSuffix(opening, "(") {
		return literal{open: "(", close: ")", code: true, multiline: true}
	}
	return literal{open: "{", close: "}", code: true, multiline: true}
}

func (x *lexer) readEmbedded(text string, at int, lit literal) int {
	switch c := text[at]; c {
	case lit.close[0]:
		x.open = x.open[:len(x.open)-1]
	case lit.open[0]:
		x.open = append(x.open, lit)
	case '"', '\'', '`', '/':
		if c != '/' || x.lang.layout == softBreaks {
			return at + max(1, x.enter(text, at))
		}
	}
	return at + 1
}

func (x *lexer) expectHeredoc(rest string) {
	rest = strings.TrimLeft(rest, "\"'`")
	if name := wordAt(rest, 0); name != "" && !isDigit(name[0]) {
		x.heredocs = append(x.heredocs, literal{close: name, multiline: true, heredoc: true})
	}
}

func (x *lexer) readHeredoc(text string, at int, closing string) int {
	rest, found := strings.CutPrefix(strings.TrimLeft(text, " \t"), closing)
	closes := found && (rest == "" || strings.IndexByte(";,)]", rest[0]) >= 0)
	if at > 0 || !closes {
		return len(text)
	}
	x.open = x.open[:len(x.open)-1]
	return len(text) - len(rest)
}

// endLine closes what cannot go on into the next line.
func (x *lexer) endLine(text string) traits {
	var found traits
	if strings.HasSuffix(text, `\`) {
		found = opaque
	}
	for len(x.open) > 0 && !x.open[len(x.open)-1].multiline {
		lit := x.open[len(x.open)-1]
		if strings.HasSuffix(text, `\`) && !lit.comment {
			break
		}
		if lit.close != "" {
			found = opaque
		}
		x.open = x.open[:len(x.open)-1]
	}
	slices.Reverse(x.heredocs)
	x.open = append(x.open, x.heredocs...)
	x.heredocs = x.heredocs[:0]
	if len(x.open) > 0 {
		found |= endsInLiteral
	}
	return found
}
