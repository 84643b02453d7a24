package folds

import (
	"bytes"
	"strings"
)

// A speller writes lines without the white space that means nothing, so that
// code has one spelling however it is laid out.
type speller struct{ lexer }

// A spelling is the text of some lines so far.
type spelling struct {
	text []byte
	// broken is set when the last line's end counts, whatever comes next.
	broken bool
}

func (s *spelling) reset() {
	s.text = s.text[:0]
	s.broken = false
}

// layoutOf is what white space means in a file on both of its sides.
func layoutOf(file *source) layout {
	switch {
	case file.oldLang != file.newLang:
		return everySpace
	case file.hasMarkup:
		return withinLines
	}
	return file.newLang.layout
}

// add spells one more line.
func (p *speller) add(to *spelling, l *line, file *source) {
	rules := layoutOf(file)
	code := trimmed(l.Text)
	switch {
	case l.traits.any(startsInString | unsure), rules == everySpace:
		to.addWhole("\x00" + l.Text)
		return
	case code == "" && !l.traits.any(startsInComment):
		return
	}
	if rules == offside && !l.traits.any(inBrackets) {
		to.addWhole(l.Text[:indentOf(l.Text)])
	}
	switch {
	case l.traits.any(endsInLiteral|opaque) && !l.traits.any(onlyComment):
		to.addWhole(l.Text[indentOf(l.Text):])
	case rules == withinLines, l.traits.any(startsInComment | endsInLiteral):
		to.addWhole(strings.TrimRight(code, " \t"))
	default:
		if to.broken || endsStatement(to.text, code, l.traits, rules) {
			to.text = append(to.text, '\n')
		}
		p.addTokens(to, code, file.newLang)
	}
}

// addWhole writes text on a line of its own.
func (s *spelling) addWhole(text string) {
	s.text = append(append(s.text, '\n'), text...)
	s.broken = true
}

// endsStatement reports whether the line break between some code and the next line means anything.
func endsStatement(above []byte, next string, nextTraits traits, rules layout) bool {
	if len(above) == 0 || next[0] == '}' {
		return false
	}
	last := above[len(above)-1]
	isStep := bytes.HasSuffix(above, []byte("++")) || bytes.HasSuffix(above, []byte("--"))
	switch rules {
	case goBreaks:
		return endsValue(last) || last == '}' || isStep
	case softBreaks:
		goesOn := strings.IndexByte("({[,;=.:&|+-", last) >= 0 && !isStep
		isChained := strings.IndexByte(".?:&|,", next[0]) >= 0 && !strings.HasPrefix(next, "::")
		return !goesOn && !isChained && !nextTraits.any(inBrackets)
	}
	return false
}

// spansOf finds the literals of a line that starts in code.
func (p *speller) spansOf(code string, lang *language) []span {
	p.lang = lang
	p.open = p.open[:0]
	p.brackets = p.brackets[:0]
	p.read(code)
	return p.spans
}

func (p *speller) addTokens(to *spelling, code string, lang *language) {
	to.broken = false
	spaced := true
	at := 0
	addCode := func(end int) {
		for ; at < end; at++ {
			if isSpace(code[at]) {
				spaced = true
				continue
			}
			if spaced {
				to.separate(code[at])
				spaced = false
			}
			to.text = append(to.text, code[at])
		}
	}
	for _, lit := range p.spansOf(code, lang) {
		addCode(lit.start)
		text := code[lit.start:lit.end]
		switch {
		case lit.toEnd && !lit.comment:
			to.addWhole(text)
		case lit.toEnd:
			to.text = append(append(to.text, ' '), strings.TrimRight(text, " \t")...)
			to.broken = true
		default:
			if spaced {
				to.separate(text[0])
			}
			to.text = append(to.text, text...)
			to.broken = lit.comment && isBlank(code[lit.end:])
		}
		spaced = false
		at = lit.end
	}
	addCode(len(code))
}

// fusing holds the pairs of signs that make one token when nothing parts them.
var fusing = setOf("++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^= -> => :: := // /* */ ** .. ?. ?? ?: <- &^ <> ## !! .= .* <? ?> ?= @= ~= @\" #\" #!")

// separate writes a space if next would otherwise join the token before it.
func (s *spelling) separate(next byte) {
	if len(s.text) == 0 {
		return
	}
	last := s.text[len(s.text)-1]
	var joins bool
	switch {
	case isWordOrQuote(last):
		opensFraction := isDigit(last) && next == '.'
		joins = isWordOrQuote(next) || next == '@' || opensFraction
	case isWord(next):
		isFraction := last == '.' && isDigit(next)
		joins = isFraction || last == '@' || last == '\\'
	default:
		joins = fusing[string([]byte{last, next})]
	}
	if joins {
		s.text = append(s.text, ' ')
	}
}

func isWordOrQuote(c byte) bool { return isWord(c) || strings.IndexByte("\"'`", c) >= 0 }
