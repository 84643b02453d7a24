package outline

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// deepestString bounds strings inside code inside strings.
const deepestString = 16

// A quoting says how a string is written.
type quoting struct {
	open, close string
	raw         bool // a backslash escapes nothing
	multiline   bool
	// code, if set, opens code inside the string, and ends in that code's bracket.
	code string
}

func restOfLine(rest string) int {
	if end := strings.IndexByte(rest, '\n'); end >= 0 {
		return end
	}
	return len(rest)
}

func (s *scanner) skipPast(closer string) {
	_, after, _ := strings.Cut(s.rest(), closer)
	s.at = len(s.text) - len(after)
}

func (s *scanner) comment() bool {
	rest := s.rest()
	switch {
	case rest[0] == '#':
		hasHashComments := s.language.Indented() || s.language == Unknown
		if !hasHashComments && (s.language != PHP || strings.HasPrefix(rest, "#[")) {
			return false
		}
		s.at += restOfLine(rest)
	case s.language == Ruby && strings.HasPrefix(rest, "=begin"):
		s.skipPast("\n=end")
	case s.language.Indented():
		return false
	case strings.HasPrefix(rest, "//"):
		s.at += restOfLine(rest)
	case strings.HasPrefix(rest, "/*"):
		s.blockComment()
	default:
		return false
	}
	return true
}

func (s *scanner) blockComment() {
	nests := s.language == Rust || s.language == Swift || s.language == Kotlin
	s.at += len("/*")
	for depth := 1; depth > 0 && s.at < len(s.text); depth-- {
		from := s.at
		s.skipPast("*/")
		if nests {
			depth += strings.Count(strings.TrimSuffix(s.text[from:s.at], "*/"), "/*")
		}
	}
}

func (s *scanner) isStringPrefix(word string) bool {
	switch s.language {
	case Python:
		return oneOf(strings.ToLower(word), "r b u f t rb br rf fr")
	case Rust:
		return oneOf(word, "r b br c cr")
	case C:
		return oneOf(word, "R LR uR UR u8R L u U u8")
	}
	return false
}

// literal scans the string that begins here, if one does. Its token is its
// text up to any code in it, from the quote on.
func (s *scanner) literal(prefix string) bool {
	if strings.IndexByte("\"'`/#@$%<", s.text[s.at]) < 0 {
		return false
	}
	if s.heredoc() {
		return true
	}
	q := s.quotingHere(prefix)
	if q.open == "" || (!q.multiline && !s.closesOnLine(q)) {
		return false
	}
	start := s.at
	index := len(s.tokens)
	s.emit(`""`, len(q.open))
	s.inside(q)
	isPlain := len(s.tokens) == index+1 && strings.IndexByte(`"'`, s.text[start]) >= 0
	if isPlain {
		s.tokens[index].text = s.text[start:s.at]
	}
	return true
}

// inside scans to the end of a string.
func (s *scanner) inside(q quoting) {
	for s.at < len(s.text) {
		rest := s.rest()
		switch {
		case q.code == "{" && strings.HasPrefix(rest, "{{"):
			s.at += 2
		case q.code != "" && strings.HasPrefix(rest, q.code) && s.nesting < deepestString:
			s.interpolation(q)
		case rest[0] == '\\' && !q.raw:
			s.at = min(s.at+2, len(s.text))
		case q.open == `@"` && strings.HasPrefix(rest, `""`):
			s.at += 2
		case q.close != "" && strings.HasPrefix(rest, q.close):
			s.at += len(q.close)
			return
		case rest[0] == '\n' && !q.multiline:
			return
		case rest[0] == '$' && s.language == Kotlin:
			s.at++
			s.word()
		default:
			s.at++
		}
	}
}

func (s *scanner) interpolation(q quoting) {
	opener, closer := byte('{'), byte('}')
	if s.language == Swift {
		opener, closer = '(', ')'
	}
	s.nesting++
	s.emit("(", len(q.code))
	for depth := 1; s.at < len(s.text); s.step() {
		c := s.text[s.at]
		switch c {
		case opener:
			depth++
		case closer:
			depth--
		}
		startsFormat := q.code == "{" && c == '#' // as in {count:#x}, and no comment
		runsOver := c == '\n' && !q.multiline
		if depth == 0 || startsFormat || runsOver {
			break
		}
	}
	s.emit(")", 0)
	s.nesting--
}

// closesOnLine tells a string from an apostrophe in markup, or a division.
func (s *scanner) closesOnLine(q quoting) bool {
	if s.at < s.unclosedUntil && q.close != `"` {
		return false
	}
	at := s.at + len(q.open)
	for ; at < len(s.text) && s.text[at] != '\n'; at++ {
		switch {
		case s.text[at] == '\\' && !q.raw:
			at++
		case strings.HasPrefix(s.text[at:], q.close):
			return true
		}
	}
	s.unclosedUntil = at
	return q.close == `"`
}

func (s *scanner) quotingHere(prefix string) quoting {
	rest := s.rest()
	plain := quoting{open: rest[:1], close: rest[:1]}
	if strings.IndexByte(`"'`, rest[0]) < 0 {
		plain = quoting{}
	}
	hasTriples := slices.Contains([]Language{Python, Swift, CSharp, Java, Kotlin}, s.language)
	if triple := strings.Repeat(plain.open, 3); hasTriples && triple != "" && strings.HasPrefix(rest, triple) {
		plain = quoting{open: triple, close: triple, multiline: true, raw: s.language == Kotlin || s.language == CSharp}
	}
	switch s.language {
	case Go:
		if rest[0] == '`' {
			return quoting{open: "`", close: "`", raw: true, multiline: true}
		}
	case Python:
		if strings.ContainsAny(prefix, "fFt") {
			plain.code = "{"
		}
	case Script:
		if rest[0] == '`' {
			return quoting{open: "`", close: "`", multiline: true, code: "${"}
		}
		return s.orPattern(plain)
	case Rust:
		return rustQuoting(rest, prefix, plain)
	case Kotlin:
		plain.code = "${"
	case Swift:
		plain.code = `\(`
		return orHashed(rest, plain)
	case C:
		if tag, _, ok := strings.Cut(rest[1:min(len(rest), 18)], "("); ok && strings.HasSuffix(prefix, "R") {
			return quoting{open: `"`, close: ")" + tag + `"`, raw: true, multiline: true}
		}
	case CSharp:
		return sharpQuoting(rest, plain)
	case Ruby, PHP:
		return s.scriptingQuoting(plain)
	}
	return plain
}

// expectsValue reports whether a slash or a percent sign here opens a literal.
func (s *scanner) expectsValue() bool {
	return len(s.tokens) == 0 || oneOf(s.previous(), "( , = : [ ! & | ? { ; ~ && || => == return when if unless")
}

func (s *scanner) orPattern(plain quoting) quoting {
	if s.text[s.at] == '/' && s.expectsValue() {
		return quoting{open: "/", close: "/"}
	}
	return plain
}

// orHashed reads #"…"#, with any number of hashes.
func orHashed(rest string, plain quoting) quoting {
	const mostHashes = 16
	head := rest[:min(len(rest), mostHashes)]
	hashes := head[:len(head)-len(strings.TrimLeft(head, "#"))]
	if hashes == "" || !strings.HasPrefix(rest[len(hashes):], `"`) {
		return plain
	}
	return quoting{open: hashes + `"`, close: `"` + hashes, raw: true, multiline: true}
}

func rustQuoting(rest, prefix string, plain quoting) quoting {
	if rest[0] == '\'' {
		// One character between quotes, or else a lifetime.
		_, size := utf8.DecodeRuneInString(rest[1:])
		if strings.HasPrefix(rest[1:], `\`) || strings.HasPrefix(rest[1+size:], "'") {
			return plain
		}
		return quoting{}
	}
	plain.multiline = true
	plain.raw = strings.HasSuffix(prefix, "r")
	return orHashed(rest, plain)
}

func sharpQuoting(rest string, plain quoting) quoting {
	switch {
	case strings.HasPrefix(rest, `$"""`):
		return quoting{open: `$"""`, close: `"""`, raw: true, multiline: true, code: "{"}
	case strings.HasPrefix(rest, `$@"`), strings.HasPrefix(rest, `@$"`):
		return quoting{open: rest[:3], close: `"`, raw: true, multiline: true, code: "{"}
	case strings.HasPrefix(rest, `$"`):
		return quoting{open: `$"`, close: `"`, code: "{"}
	case strings.HasPrefix(rest, `@"`):
		return quoting{open: `@"`, close: `"`, raw: true, multiline: true}
	}
	return plain
}

// interpolator opens code in a string of Ruby or PHP.
func (s *scanner) interpolator() string {
	if s.language == PHP {
		return "{$"
	}
	return "#{"
}

func (s *scanner) scriptingQuoting(plain quoting) quoting {
	plain.multiline = true
	if plain.open == `"` {
		plain.code = s.interpolator()
	}
	rest := s.rest()
	switch {
	case s.language == PHP:
		return plain
	case plain.open != "" && s.previous() == "$": // a global variable
		return quoting{}
	case rest[0] != '%' || len(rest) < 3:
		return s.orPattern(plain)
	}
	open := rest[:2]
	if strings.IndexByte("wWiIqQrx", rest[1]) >= 0 {
		open = rest[:3]
	} else if !s.expectsValue() {
		return plain
	}
	if kind := strings.IndexByte("([{<|!/", open[len(open)-1]); kind >= 0 {
		return quoting{open: open, close: ")]}>|!/"[kind : kind+1], multiline: true, code: "#{"}
	}
	return plain
}

// heredoc scans <<~WORD or <<<WORD. The text itself begins on the next line.
func (s *scanner) heredoc() bool {
	rest := s.rest()
	inRuby := s.language == Ruby && strings.HasPrefix(rest, "<<")
	inPHP := s.language == PHP && strings.HasPrefix(rest, "<<<")
	if !inRuby && !inPHP {
		return false
	}
	const longestOpener = len(`<<<"`)
	head := rest[:min(len(rest), longestOpener)]
	opener := len(head) - len(strings.TrimLeft(head, `<~-"'`))
	word := rest[opener : opener+s.wordLength(rest[opener:])]
	isShift := opener == len("<<") && word != strings.ToUpper(word)
	if word == "" || isShift || isDigit(word[0]) {
		return false
	}
	length := opener + len(word)
	if strings.ContainsAny(rest[:opener], `"'`) {
		length = min(length+1, len(rest))
	}
	s.heredocs = append(s.heredocs, word)
	s.emit(`""`, length)
	return true
}

func (s *scanner) skipHeredocs() {
	closers := s.heredocs
	s.heredocs = nil
	for _, closer := range closers {
		for s.at < len(s.text) {
			line := strings.TrimLeft(s.rest(), " \t")
			if line[:s.wordLength(line)] == closer {
				s.at = len(s.text) - len(line) + len(closer)
				break
			}
			s.inside(quoting{raw: true, code: s.interpolator()})
			s.at = min(s.at+1, len(s.text))
		}
	}
}
