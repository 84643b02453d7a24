package outline

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a word, a number, a string or an operator.
type token struct {
	text         string
	offset, line int32
	// partner is a bracket's other half, and parent the bracket that is open here, or -1.
	partner, parent int32
}

// A scanner turns text into tokens. It drops comments, gives every way of
// reaching a member as ".", and puts code that a string holds in brackets after it.
type scanner struct {
	language Language
	text     string
	at       int
	tokens   []token

	// nesting counts the strings that hold the code being scanned.
	nesting int
	// unclosedUntil is the end of a line on which a quote was found to open nothing.
	unclosedUntil int
	// heredocs are the words that end the texts which begin on the next line.
	heredocs []string
	// directiveEnd is the end of the last preprocessor line.
	directiveEnd int
}

func tokenize(language Language, text string) []token {
	s := scanner{language: language, text: text, tokens: make([]token, 0, len(text)/6)}
	s.at = len(text) - len(strings.TrimPrefix(text, "\uFEFF"))
	if language == PHP && strings.Contains(text, "<?") {
		s.skipPast("<?")
	}
	for s.at < len(text) {
		s.step()
	}
	numberLines(s.tokens, text)
	pairBrackets(s.tokens)
	return s.tokens
}

func (s *scanner) rest() string { return s.text[s.at:] }

// emit adds a token here, and moves on by its length in the text.
func (s *scanner) emit(text string, length int) {
	s.tokens = append(s.tokens, token{text: text, offset: int32(s.at)})
	s.at += length
}

func (s *scanner) previous() string {
	if len(s.tokens) == 0 {
		return ""
	}
	return s.tokens[len(s.tokens)-1].text
}

func (s *scanner) step() {
	switch c := s.text[s.at]; {
	case c == '\n':
		s.at++
		s.skipHeredocs()
	case c == ' ', c == '\t', c == '\r':
		s.at++
	case isDigit(c):
		s.number()
	case s.word(), s.comment(), s.literal(""), s.directive():
	default:
		s.operator()
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return ('a' <= c|0x20 && c|0x20 <= 'z') || c == '_' }

// wordLength measures the letters and digits with which a text begins.
func (s *scanner) wordLength(text string) int {
	at := 0
	for at < len(text) {
		c := text[at]
		isDollar := c == '$' && s.language == Script
		if isLetter(c) || isDigit(c) || isDollar {
			at++
			continue
		}
		letter, size := utf8.DecodeRuneInString(text[at:])
		if c < utf8.RuneSelf || !unicode.IsLetter(letter) {
			break
		}
		at += size
	}
	return at
}

func (s *scanner) word() bool {
	rest := s.rest()
	length := s.wordLength(rest)
	if length == 0 {
		return false
	}
	after := rest[length:]
	if s.language == Ruby && strings.IndexAny(after[:min(1, len(after))], "?!") == 0 && !strings.HasPrefix(after[1:], "=") {
		length++
	}
	beforeQuote := length <= 3 && after != "" && strings.IndexByte(`"'#`, after[0]) >= 0
	if beforeQuote && s.isStringPrefix(rest[:length]) {
		s.at += length
		if s.literal(rest[:length]) {
			return true
		}
		s.at -= length
	}
	s.emit(rest[:length], length)
	return true
}

func (s *scanner) number() {
	rest := s.rest()
	length := s.wordLength(rest)
	for length+1 < len(rest) && isDigit(rest[length+1]) && strings.IndexByte(".'", rest[length]) >= 0 {
		length += 1 + s.wordLength(rest[length+1:])
	}
	s.emit(rest[:length], length)
}

var longOperators = []string{
	"...", "?->", "===", "!==", "::", "->", "=>", ":=", "?.", "&.", "..", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "|=", "<-",
}

func (s *scanner) operator() {
	rest := s.rest()
	operator := rest[:1]
	if len(rest) > 1 && strings.IndexByte(".-=:&|>", rest[1]) >= 0 {
		for _, long := range longOperators {
			if strings.HasPrefix(rest, long) {
				operator = long
				break
			}
		}
	}
	switch {
	case s.isAccessor(operator):
		s.emit(".", len(operator))
	case operator == `\`: // joins two lines
		s.at++
	case s.language == PHP && strings.HasPrefix(rest, "?>"):
		s.emit(";", 0)
		s.skipPast("<?")
	case s.language == PHP && operator == "$", rest[0] >= utf8.RuneSelf:
		s.at++
	default:
		s.emit(operator, len(operator))
	}
}

func (s *scanner) isAccessor(operator string) bool {
	switch operator {
	case "::":
		return s.language != Python
	case "?.", "&.", "?->":
		return true
	case "->":
		return s.language == C || s.language == PHP
	case `\`:
		return s.language == PHP
	}
	return false
}

// directive gives a preprocessor line as "#", its words and strings, and ";".
// Its brackets need not balance, so they are left out.
func (s *scanner) directive() bool {
	hasDirectives := s.language == C || s.language == CSharp
	if !hasDirectives || s.text[s.at] != '#' || s.at < s.directiveEnd {
		return false
	}
	rest := s.rest()
	length := restOfLine(rest)
	if s.language == CSharp { // they define nothing, and may stand inside a declaration
		s.at += length
		return true
	}
	for length < len(rest) && strings.HasSuffix(strings.TrimSuffix(rest[:length], "\r"), `\`) {
		length += 1 + restOfLine(rest[length+1:])
	}
	s.directiveEnd = s.at + length
	s.emit("#", 1)
	for s.at < s.directiveEnd {
		switch c := s.text[s.at]; {
		case oneOf(s.previous(), "region endregion error warning pragma"), c == '<' && s.previous() == "include":
			s.at = s.directiveEnd
		case strings.IndexByte("(){}[];", c) >= 0:
			s.at++
		default:
			s.step()
		}
	}
	s.emit(";", 0)
	return true
}

func numberLines(tokens []token, text string) {
	line := int32(1)
	counted := int32(0)
	for i := range tokens {
		offset := max(counted, tokens[i].offset)
		line += int32(strings.Count(text[counted:offset], "\n"))
		counted = offset
		tokens[i].line = line
	}
}

// pairBrackets accepts code that does not balance: a bracket that is never closed
// ends with the one around it, or with the file.
func pairBrackets(tokens []token) {
	const mostUnclosed = 3
	var open []int32
	for i := range tokens {
		t := &tokens[i]
		t.partner = int32(i)
		if kind := strings.IndexByte(")]}", t.text[0]); kind >= 0 {
			for depth := len(open) - 1; depth >= max(0, len(open)-mostUnclosed); depth-- {
				if tokens[open[depth]].text[0] != "([{"[kind] {
					continue
				}
				for _, opener := range open[depth:] {
					tokens[opener].partner = int32(i)
				}
				t.partner = open[depth]
				open = open[:depth]
				break
			}
		}
		t.parent = -1
		if len(open) > 0 {
			t.parent = open[len(open)-1]
		}
		if strings.IndexByte("([{", t.text[0]) >= 0 {
			open = append(open, int32(i))
		}
	}
	for _, opener := range open {
		tokens[opener].partner = int32(len(tokens) - 1)
	}
}
