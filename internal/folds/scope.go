package folds

import (
	"path"
	"strings"
)

// A scope says where a definition's name means that definition.
type scope struct {
	file *source
	unit *unit
	// line holds the definition, at this offset in its code.
	line   *line
	offset int
	// receiver is what a Go method calls its own value.
	receiver string
	// isLocal is set for a variable or parameter, and isMember for a method or field.
	isLocal, isMember bool
}

var declaringWords = setOf(`func def fn fun function type struct enum union class interface trait namespace module mod
	object protocol record typealias var let const val mut`)

// beforeTypes are the declaring words that may also stand before a type.
var beforeTypes = setOf("const struct enum mut")

// notTypes are words that stand before a name without declaring it.
var notTypes = setOf("return new throw else case await yield go defer delete in of not and or goto extends implements throws import use")

// definedBy reports whether a mention on a deleted line is the name's definition.
func (f *finder) definedBy(m mention, left int32) (scope, bool) {
	l := &f.left[left]
	s := scope{file: f.fileOf(l), unit: l.unit, line: l, offset: len(m.before)}
	if m.inComment {
		return s, false
	}
	lang := s.file.oldLang
	isHead := l.unit.head == left
	inParameters := strings.Count(m.before, "(") > strings.Count(m.before, ")")
	switch {
	case isHead && l.unit.role == definition && inParameters:
		s.isLocal = true
		return s, isParameter(m, lang)
	case isHead && lang.layout == goBreaks && isGoMethod(m):
		s.isMember = true
		s.receiver = wordAt(m.before, len("func ("))
		return s, true
	case isHead:
		s.isMember = l.unit.parent != nil
		isMethod := l.unit.role == definition && strings.HasPrefix(m.after, "(") && !strings.ContainsAny(m.before, "(=")
		return s, isMethod || declares(m, lang)
	case l.unit.listsNames && isBlank(strings.TrimPrefix(m.before, "pub ")):
		s.isMember = true
		return s, strings.HasPrefix(m.after, " ") || strings.HasPrefix(m.after, ":") || strings.HasPrefix(m.after, "(")
	case m.before == "self." && isAssigned(m.after):
		s.isMember = true
		s.unit = nil
		return s, true
	}
	s.isLocal = true
	return s, !l.traits.any(inBrackets) && declares(m, lang)
}

func isGoMethod(m mention) bool {
	return strings.HasPrefix(m.before, "func (") && strings.Index(m.before, ")") == len(m.before)-len(") ") && strings.HasPrefix(m.after, "(")
}

func isAssigned(after string) bool {
	after = trimmed(after)
	return strings.HasPrefix(after, "=") && !strings.HasPrefix(after, "==")
}

// lastWord is the word that ends some code, if one does.
func lastWord(code string) string {
	code = strings.TrimRight(code, " \t")
	return wordBefore(code, len(code))
}

func followsType(m mention) bool {
	word := lastWord(strings.TrimRight(m.before, "*&[]> "))
	return word != "" && !notTypes[word] && !strings.HasSuffix(m.before, "->")
}

func declares(m mention, lang *language) bool {
	after := trimmed(m.after)
	switch {
	case strings.Contains(m.before, "="):
		return false
	case lang.layout == freeForm && !declaresByKeyword(m):
		return followsType(m) && (isAssigned(after) || strings.HasPrefix(after, ";"))
	case lang.layout == goBreaks && !declaresByKeyword(m):
		names, _, found := strings.Cut(after, ":=")
		return found && !strings.ContainsAny(m.before+names, "(.[;")
	}
	assignsFirst := lang.layout <= offside && m.before == "" && isAssigned(after)
	return assignsFirst || declaresByKeyword(m)
}

// declaresByKeyword does not take C's "const size_t n" to declare size_t.
func declaresByKeyword(m mention) bool {
	word := lastWord(m.before)
	after := trimmed(m.after)
	namesType := after != "" && (isWord(after[0]) || strings.IndexByte("*&", after[0]) >= 0)
	isAmbiguous := beforeTypes[word]
	return declaringWords[word] && (!namesType || !isAmbiguous)
}

func isParameter(m mention, lang *language) bool {
	before := strings.TrimRight(m.before, " *")
	comesFirst := strings.HasSuffix(before, "(") || strings.HasSuffix(before, ",")
	switch lang.layout {
	case goBreaks:
		return comesFirst && strings.HasPrefix(m.after, " ")
	case freeForm:
		endsParameter := strings.HasPrefix(m.after, ",") || strings.HasPrefix(m.after, ")")
		precedesType := comesFirst && strings.HasPrefix(m.after, ":")
		return precedesType || (endsParameter && followsType(m))
	}
	return comesFirst && !strings.Contains(m.before, "[") && !strings.Contains(m.before, "<")
}

// qualifier is the word before a name's dot or its like, which may be empty.
func (m mention) qualifier() (word string, qualified bool) {
	for _, sign := range []string{".", "->", "::"} {
		if rest, found := strings.CutSuffix(m.before, sign); found && !strings.HasSuffix(rest, ".") {
			return wordBefore(rest, len(rest)), true
		}
	}
	return "", false
}

// reaches reports whether a mention may be a use of the definition.
func (s scope) reaches(m mention, l *line, file *source) bool {
	qualifier, qualified := m.qualifier()
	switch {
	case file.oldLang != s.file.oldLang:
		return false
	case s.isMember, l == s.line && len(m.before) == s.offset:
		return true
	case m.isLabel(l, file.oldLang):
		return false
	case s.isLocal:
		return l.unit == s.unit && !qualified && !m.isShorthand(l, file.oldLang)
	case !qualified, m.inComment:
		return true
	}
	name := path.Base(s.file.Path)
	return qualifier == strings.TrimSuffix(name, path.Ext(name)) || qualifier == path.Base(path.Dir(s.file.Path))
}

var ownValue = setOf("self this cls Self $this")

// wrapsNamesake reports whether a method calls another of its name, as a Lock
// calls a mutex's. Their uses cannot be told apart.
func (s scope) wrapsNamesake(m mention, l *line) bool {
	if !s.isMember || l.unit != s.unit {
		return false
	}
	qualifier, qualified := m.qualifier()
	isOwn := ownValue[qualifier] || (qualifier != "" && qualifier == s.receiver)
	return qualified && !isOwn && !m.inComment
}
