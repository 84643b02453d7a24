package folds

import "strings"

// isLabel reports whether a mention may name an argument or a key, as the first
// timeout does in get(timeout=timeout). That name belongs to someone else.
func (m mention) isLabel(l *line, lang *language) bool {
	if !m.startsItem() {
		return false
	}
	after := trimmed(m.after)
	namesByEquals := lang.layout == offside || lang.layout == softBreaks
	if namesByEquals && isAssigned(after) {
		return m.bracket(l) != '{' && !strings.HasPrefix(after, "=>")
	}
	isOperator := strings.HasPrefix(after, "::") || strings.HasPrefix(after, ":=")
	return lang.layout != offside && strings.HasPrefix(after, ":") && !isOperator
}

// isShorthand reports whether a mention may be both a key and its value, as in { id }.
func (m mention) isShorthand(l *line, lang *language) bool {
	after := trimmed(m.after)
	endsItem := after == "" || after[0] == ',' || after[0] == '}'
	isAlone := m.startsItem() && endsItem
	return lang.layout >= softBreaks && isAlone && m.bracket(l) == '{'
}

func (m mention) startsItem() bool {
	before := strings.TrimRight(m.before, " \t")
	return !m.inComment && (before == "" || strings.IndexByte("({,", before[len(before)-1]) >= 0)
}

// bracket is the innermost one around a mention. Outside any, it is a block's.
func (m mention) bracket(l *line) byte {
	closed := 0
	for at := len(m.before) - 1; at >= 0; at-- {
		switch c := m.before[at]; c {
		case ')', ']', '}':
			closed++
		case '(', '[', '{':
			if closed == 0 {
				return c
			}
			closed--
		}
	}
	if l.traits.any(inBrackets) {
		return '('
	}
	return '{'
}
