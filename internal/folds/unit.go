package folds

import (
	"hash/maphash"
	"strings"
)

// A role says what a unit is.
type role uint8

const (
	prelude   role = iota // so far only comments or decorators
	unknown               // it began above what could be read
	statement             // its place among its neighbours matters
	value
	definition
	container // a class or its like, whose members are units of their own
)

// none stands for no line.
const none = -1

// A unit is a declaration or statement outside any function, with the comments
// and decorators above it and the blank lines below.
type unit struct {
	parent *unit
	// twin is a unit on the other side with which it shares an unchanged line.
	twin *unit
	// digest sums its lines of code, changed or not.
	digest uint64
	// first and end bound its changed lines, and head is the one that names it.
	first, end, head int32
	// indent is that of its head, and bodyIndent that of the next line of code.
	indent, bodyIndent int32
	// innerShift is how much further than their unit its lines were shifted.
	innerShift int32
	depth      int32 // of brackets
	role       role
	// listsNames is set where each line defines a name, as in a struct.
	listsNames bool
}

// An outliner divides one side of a file into units. It takes both brackets and
// indentation to end a unit, so that a mistake makes units too large.
type outliner struct {
	lexer
	unit *unit
	// beforeComment is the unit that a comment seemed to end.
	beforeComment *unit
	afterBlank    bool
	lost          bool
}

var seed = maphash.MakeSeed()

func newOutliner(lang *language) *outliner {
	o := &outliner{lexer: lexer{lang: lang}, unit: &unit{head: none}, afterBlank: true}
	o.open = append(o.open, lang.inside...)
	return o
}

// loseTrack goes on below lines that cannot be read.
func (o *outliner) loseTrack() {
	*o = outliner{lexer: lexer{lang: o.lang}, unit: &unit{head: none, role: unknown}, lost: true}
}

// next reads a line, and leaves its unit in o.unit.
func (o *outliner) next(text string) (found traits, isHead bool) {
	depth := int32(len(o.brackets))
	inBraces := depth > 0 && o.brackets[depth-1] == '{'
	found = o.read(text)
	if o.lost {
		found |= unsure
	}
	code := trimmed(text)
	if code == "" {
		o.afterBlank = !found.any(endsInLiteral)
		return found, false
	}
	if !found.any(startsInString | startsInComment) {
		isHead = o.place(code, int32(indentOf(text)), depth, inBraces, found)
	}
	o.afterBlank = false
	if !found.any(onlyComment) {
		o.unit.digest += maphash.String(seed, code)
	}
	return found, isHead
}

func (o *outliner) place(code string, indent, depth int32, inBraces bool, found traits) (isHead bool) {
	hashComments := o.lang.layout == everySpace && !o.lang.prose
	isComment := found.any(onlyComment) || (hashComments && code[0] == '#')
	// A comment need not be indented as the code around it is.
	if above := o.beforeComment; above != nil && !isComment {
		o.beforeComment = nil
		if indent > above.indent && above.role != container {
			o.unit = above
		}
	}
	above := o.unit
	if !isComment && above.role > prelude && above.bodyIndent == 0 {
		above.bodyIndent = indent
	}
	if o.startsUnit(code, indent, depth, inBraces) {
		o.unit = &unit{parent: parentAt(above, indent, depth), head: none, indent: indent, depth: depth}
		if isComment && above.role != prelude {
			o.beforeComment = above
		}
	}
	u := o.unit
	awaitsHead := u.role == prelude && depth <= u.depth
	if !awaitsHead || isComment || isDecorator(code, o.lang) {
		return false
	}
	u.indent = indent
	u.role = roleOf(code, o.lang, u.parent != nil)
	u.listsNames = u.role == definition && opensList(code)
	return true
}

var continuations = setOf("end else elif elsif except finally rescue ensure catch fi done esac where")

func (o *outliner) startsUnit(code string, indent, depth int32, inBraces bool) bool {
	u := o.unit
	if o.lang.prose {
		return o.afterBlank && indent == 0
	}
	continues := strings.IndexByte("{})].>", code[0]) >= 0 || continuations[wordAt(code, 0)]
	switch u.role {
	case prelude:
		return o.afterBlank && depth <= u.depth && u.digest == 0
	case container:
		inOwnBraces := depth == u.depth+1 && inBraces && o.lang.layout != offside
		inBody := depth <= u.depth || inOwnBraces
		return inBody && !continues
	}
	isSibling := indent == u.indent && !continues
	return depth <= u.depth && (indent < u.indent || isSibling)
}

func parentAt(above *unit, indent, depth int32) *unit {
	for u := above; u != nil; u = u.parent {
		if u.role == container && (indent > u.indent || depth > u.depth) {
			return u
		}
	}
	return nil
}

// isDecorator reports whether a line belongs to the declaration below it.
func isDecorator(code string, lang *language) bool {
	switch {
	case lang.layout == everySpace, strings.HasSuffix(code, "{"), strings.HasSuffix(code, ";"):
		return code[0] == '@' && strings.HasSuffix(code, "({")
	case code[0] == '@', code[0] == ')', strings.HasPrefix(code, "#["):
		return true
	}
	return lang.layout == freeForm && (code[0] == '[' || wordAt(code, 0) == "template")
}

var (
	containerWords  = setOf("class interface trait impl namespace module mod object extension protocol")
	definitionWords = setOf("func def fn fun function sub type struct enum union typedef macro_rules")
	valueWords      = setOf("var let const val static")
	importWords     = setOf("import from package use using include require")
)

// roleOf reads a unit's head.
func roleOf(code string, lang *language, isMember bool) role {
	first := wordAt(code, 0)
	switch {
	case lang.prose:
		return definition
	case importWords[first]:
		return statement
	case lang.layout == goBreaks:
		return definition
	}
	stop := strings.IndexAny(code, "(={:\"'#/")
	if stop < 0 {
		stop = len(code)
	}
	if found := roleByKeyword(code, stop); found != statement {
		return found
	}
	rest := code[stop:]
	isSignature := strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "::")
	hasBraces := lang.layout >= softBreaks
	holdsNoCalls := lang.declaresOnly || (isMember && hasBraces)
	switch {
	case isSignature && holdsNoCalls, strings.HasPrefix(rest, "() {"):
		return definition
	case valueWords[first] || first == "export":
		if strings.Contains(rest, "=>") || strings.Contains(rest, "function") {
			return definition
		}
		return value
	case lang.layout == everySpace, isSignature:
		return statement
	case lang.declaresOnly, isMember, strings.Contains(rest, "="):
		return value
	}
	return statement
}

func opensList(code string) bool {
	switch wordAt(strings.TrimPrefix(code, "pub "), 0) {
	case "const", "var":
		return strings.HasSuffix(code, " (") && !strings.Contains(code, "=")
	case "type", "struct":
		return strings.HasSuffix(code, "{")
	}
	return false
}

func roleByKeyword(code string, stop int) role {
	for at := 0; at < stop; at++ {
		word := wordAt(code, at)
		at += len(word)
		// A keyword has a name after it, which "type = 1" lacks.
		rest := code[at:]
		isSpaced := len(rest) > 1 && rest[0] == ' '
		isNamed := isSpaced && (isWord(rest[1]) || rest[1] == '{')
		switch {
		case !isNamed && word != "impl" && word != "function":
		case definitionWords[word]:
			return definition
		case containerWords[word]:
			return container
		}
	}
	return statement
}
