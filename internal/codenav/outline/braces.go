package outline

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// longestHead bounds the look back from a brace, which keeps minified code cheap.
const longestHead = 800

// A braced language puts the body of a definition between braces.
type braced struct {
	literal literalFunc
	// headStart says where the text that leads up to a brace begins.
	headStart func(before string) int
	// heads name what a brace opens, and values what one line defines. The
	// first that matches decides, and its last group is the name.
	heads, values []matcher
}

// A matcher recognises one kind of definition.
type matcher struct {
	kind    Kind
	pattern *regexp.Regexp
}

func newMatcher(kind Kind, pattern string) matcher { return matcher{kind, regexp.MustCompile(pattern)} }

var rust = sync.OnceValue(func() braced {
	return braced{
		literal: rustLiteral, headStart: statementStart,
		heads: []matcher{
			newMatcher(Function, `\b(?:fn|macro_rules!)\s+(\w+)`),
			newMatcher(Type, `\b(?:struct|enum|trait|union)\s+(\w+)`),
			newMatcher(Type, `(?s)\bimpl\b.*\bfor\s+(?:\w+::)*(\w+)`),
			newMatcher(Type, `\bimpl\b(?:<.*?>)?\s+(?:\w+::)*(\w+)`),
		},
		values: []matcher{
			newMatcher(Value, `^(?:pub\S*\s+)?(?:const|static)\s+(?:mut\s+)?(\w+)\s*:`),
			newMatcher(Type, `^(?:pub\S*\s+)?(?:type|struct)\s+(\w+).*;`),
		},
	}
})

var cFamily = sync.OnceValue(func() braced {
	return braced{
		literal: cLiteral, headStart: statementStart,
		heads: []matcher{
			newMatcher(Type, `\b(?:class|interface|enum|struct|union)\s+(\w+)[^()=]*$`),
			newMatcher(Type, `\brecord\s+(\w+)`),
			newMatcher(Type, `^typedef\s+(?:struct|enum|union)()$`),
			newMatcher(Function, `(?s)^(?:@\w+(?:\(.*?\))?\s+)*(?:[^()=.]*[^\w()=.])?(\w+)\s*\(.*\)[\w\s,.]*$`),
		},
		values: []matcher{
			newMatcher(Value, `^#\s*define\s+(\w+)`),
			newMatcher(Value, `^(?:\s+(?:\w+\s+)?static\s+final|(?:static\s+)?const)\s[^=(]*?(\w+)(?:\[\w*\])?\s*=`),
		},
	}
})

var script = sync.OnceValue(func() braced {
	const parameters = `\s*(?:<[^()]*>)?\(.*\)\s*(?::.*[^\s,(<|&:=])?`
	return braced{
		literal: scriptLiteral, headStart: expressionStart,
		heads: []matcher{
			newMatcher(Type, `^(?:[a-z]+\s+)*(?:class|interface|enum|type)\s+([\w$]+)`),
			newMatcher(Function, `(?s)\bfunction\b[\s*]*([\w$]+)`+parameters+`$`),
			newMatcher(Function, `(?s)^(?:[a-z]+\s+)*(?:[\w$]+\.)*([\w$#]+)\s*(?::[^=]+)?[=:]\s*(?:async\s*)?(?:function[\s*]*`+
				parameters+`|(?:`+parameters+`|[\w$]+)\s*=>)$`),
			newMatcher(Function, `(?s)^(?:[a-z]+\s+)*\*?([\w$#]+)\s*(?:<[^()]*>)?\((?:[^()]|\([^()]*\))*\)\s*(?::.*[^\s,(<|&:=])?$`),
		},
		values: []matcher{
			newMatcher(Value, `^(?:export\s+)?(?:const|let|var)\s+([\w$]+)`),
			newMatcher(Type, `^(?:export\s+)?type\s+([\w$]+)`),
		},
	}
})

// statementWords come before a bracket and a brace without naming a function.
var statementWords = []string{
	"if", "for", "foreach", "while", "switch", "catch", "try", "synchronized",
	"with", "using", "lock", "return", "function", "await",
}

func (l braced) parse(source string) Outline {
	code := withoutLiterals(source, l.literal)
	var symbols Outline
	var open []int // for each open brace, its symbol or -1
	line := 1
	for at := range len(code) {
		switch code[at] {
		case '\n':
			line++
		case '{':
			symbol, ok := l.opened(source, code, at, line)
			if !ok {
				open = append(open, -1)
				continue
			}
			symbol.Owner = innermostType(symbols, open)
			open = append(open, len(symbols))
			symbols = append(symbols, symbol)
		case '}':
			if len(open) > 0 {
				closeSymbol(symbols, open[len(open)-1], line, code[at+1:])
				open = open[:len(open)-1]
			}
		}
	}
	for _, index := range open {
		closeSymbol(symbols, index, line, "")
	}
	return append(symbols, l.oneLiners(source, symbols)...)
}

// innermostType names the type whose brace was opened last, if that is a type's.
func innermostType(symbols Outline, open []int) string {
	if len(open) == 0 {
		return ""
	}
	if index := open[len(open)-1]; index >= 0 && symbols[index].Kind == Type {
		return symbols[index].Name
	}
	return ""
}

// opened is the definition whose body begins at a brace.
func (l braced) opened(source, code string, brace, line int) (Symbol, bool) {
	from := max(0, brace-longestHead)
	from += l.headStart(code[from:brace])
	from = brace - len(strings.TrimLeft(code[from:brace], " \t\r\n"))
	head := strings.TrimSpace(code[from:brace])
	name, kind, ok := match(l.heads, head)
	if !ok || slices.Contains(statementWords, name) {
		return Symbol{}, false
	}
	if kind == Function && isArgument(head) {
		return Symbol{}, false
	}
	return Symbol{
		Name: name, Kind: kind, Signature: oneLine(source[from : from+len(head)]),
		Start: line - strings.Count(code[from:brace], "\n"),
	}, true
}

// isArgument tells an anonymous class or a callback from a definition.
func isArgument(head string) bool {
	return strings.HasPrefix(head, "new ") || strings.Count(head, "(") > strings.Count(head, ")")
}

func closeSymbol(symbols Outline, index, line int, after string) {
	if index < 0 {
		return
	}
	symbol := &symbols[index]
	symbol.End = line
	// A typedef's name follows its body.
	if strings.HasPrefix(symbol.Signature, "typedef") {
		if name, _, ok := strings.Cut(after[:min(len(after), longestHead)], ";"); ok && strings.TrimSpace(name) != "" {
			symbol.Name = strings.TrimSpace(name)
		}
	}
}

// oneLiners are the definitions that have no body.
func (l braced) oneLiners(source string, withBodies Outline) Outline {
	taken := make(map[int]bool, len(withBodies))
	for _, s := range withBodies {
		taken[s.Start] = true
	}
	var symbols Outline
	for i, text := range strings.Split(source, "\n") {
		if name, kind, ok := match(l.values, text[:min(len(text), longestHead)]); ok && !taken[i+1] {
			symbols = append(symbols, Symbol{Name: name, Kind: kind, Signature: oneLine(text), Start: i + 1, End: i + 1})
		}
	}
	return symbols
}

func match(matchers []matcher, text string) (name string, kind Kind, ok bool) {
	for _, s := range matchers {
		if groups := s.pattern.FindStringSubmatch(text); groups != nil {
			return groups[len(groups)-1], s.kind, true
		}
	}
	return "", "", false
}

// statementStart serves languages whose statements end in a semicolon. One
// inside brackets, as in a for loop or an array type, ends nothing.
func statementStart(before string) int { return startAfter(before, ";{}") }

// expressionStart serves languages whose statements may end with their line.
func expressionStart(before string) int {
	return startAfter(strings.TrimRight(before, " \t\r\n"), ";{}\n")
}

func startAfter(before, enders string) int {
	depth := 0
	for at := len(before) - 1; at >= 0; at-- {
		switch c := before[at]; {
		case c == ')' || c == ']':
			depth++
		case c == '(' || c == '[':
			depth = max(0, depth-1)
		case depth == 0 && strings.IndexByte(enders, c) >= 0:
			return at + 1
		}
	}
	return 0
}
