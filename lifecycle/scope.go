package lifecycle

import "strings"

// scopeReach bounds the search for the ends of a function.
const scopeReach = 400

// scope is the function around some lines, or the lines alone when they are in
// none. It goes by indentation, which works in any language and on a few stored
// lines, and costs a fraction of parsing the file.
func (d *document) scope(at span) span {
	if at.len() == 0 {
		return at
	}
	head := d.heading(at.from)
	depth := indent(d.lines[head])
	scope := span{head, at.to}
	if holdsFunctions(d.lines[head]) {
		return at
	}
	for i := at.to; i < min(at.to+scopeReach, len(d.lines)) && d.lines[i] != gap; i++ {
		switch line := d.lines[i]; {
		case aside(line):
		case indent(line) > depth || (indent(line) == depth && bracket(line)):
			scope.to = i + 1
		default:
			return scope
		}
	}
	return scope
}

// heading climbs from a line to the outermost that encloses it, short of a class.
func (d *document) heading(index int) int {
	head := index
	depth := indent(d.lines[index])
	if aside(d.lines[index]) {
		depth = d.depthBelow(index)
	} else if bracket(d.lines[index]) {
		depth++
	}
	for i := index - 1; depth > 0 && i >= max(index-scopeReach, 0) && d.lines[i] != gap; i-- {
		line := d.lines[i]
		if indent(line) >= depth || aside(line) || bracket(line) {
			continue
		}
		if holdsFunctions(line) {
			break
		}
		head = i
		depth = indent(line)
	}
	return head
}

// depthBelow is the indentation that a line with none of its own belongs to.
func (d *document) depthBelow(index int) int {
	for _, line := range d.lines[index:min(index+scopeReach, len(d.lines))] {
		if bracket(line) {
			return indent(line) + 1
		} else if !aside(line) {
			return indent(line)
		}
	}
	return 0
}

func indent(line string) int {
	for i := range len(line) {
		if line[i] != ' ' && line[i] != '\t' {
			return i
		}
	}
	return len(line)
}

// aside reports a line whose indentation says nothing: it is blank, or a comment
// or a directive in the margin.
func aside(line string) bool {
	rest := line[indent(line):]
	empty := rest == "" || rest == "\r"
	return empty || line[0] == '#' || strings.HasPrefix(line, "//")
}

// bracket reports a line that opens or closes the block of an earlier one.
func bracket(line string) bool {
	rest := line[indent(line):]
	return (rest != "" && strings.IndexByte("{})]", rest[0]) >= 0) || strings.TrimSuffix(rest, "\r") == "end"
}

// holdsFunctions reports the first line of a class or the like.
func holdsFunctions(line string) bool {
	head, _, called := strings.Cut(line, "(")
	for word := range strings.FieldsSeq(head) {
		word, _, _ = strings.Cut(word, "<")
		switch word {
		case "class", "interface", "impl", "trait", "object", "module", "mod", "namespace", "extension":
			return true
		case "struct", "enum":
			return !called // in C, a function may return one
		case "func", "def", "fn", "function":
			return false
		}
	}
	return false
}
