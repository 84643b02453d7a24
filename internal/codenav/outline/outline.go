// Package outline finds the functions, types and constants that a source file
// defines, in Go, Python, JavaScript, TypeScript, Rust, Java, C and their near
// relatives.
//
// It is pure, takes time in proportion to the file, and accepts code that does
// not compile. Outside Go it goes by patterns, not grammar, so it can miss a
// definition. A file in another language has an empty outline.
package outline

import (
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// A Kind says what a symbol is.
type Kind string

// The kinds.
const (
	Function Kind = "function"
	Type     Kind = "type"
	Value    Kind = "value" // a constant, a macro or a top-level variable
)

// A Symbol is one definition.
type Symbol struct {
	Name string
	Kind Kind
	// Owner is the type that a method belongs to.
	Owner string
	// Signature is the definition up to its body, on one line.
	Signature string
	// Start and End are its first and last lines, counted from 1.
	Start, End int
	// Line and Column are where its name is, in bytes and counted from 1.
	Line, Column int
}

// An Outline is a file's symbols in the order in which they start.
type Outline []Symbol

// Parse outlines a file. Its name decides the language.
func Parse(name string, lines []string) Outline {
	parse := parserFor(name)
	if parse == nil {
		return nil
	}
	symbols := parse(strings.Join(lines, "\n"))
	for i, s := range symbols {
		symbols[i].Line = s.Start
		for n := s.Start; n <= s.End; n++ {
			if at := strings.Index(lines[n-1], s.Name); at >= 0 {
				symbols[i].Line = n
				symbols[i].Column = at + 1
				break
			}
		}
	}
	slices.SortStableFunc(symbols, func(a, b Symbol) int { return a.Start - b.Start })
	return symbols
}

// Code is a file's text with spaces for its comments and strings.
func Code(name, source string) string {
	if strings.HasSuffix(name, ".py") {
		return withoutLiterals(source, pythonLiteral)
	}
	return withoutLiterals(source, scriptLiteral)
}

// Knows reports whether Parse reads files of this name.
func Knows(name string) bool { return parserFor(name) != nil }

func parserFor(name string) func(source string) Outline {
	switch strings.ToLower(path.Ext(name)) {
	case ".go":
		return parseGo
	case ".py", ".pyi":
		return parsePython
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return script().parse
	case ".rs":
		return rust().parse
	case ".java", ".cs", ".c", ".h", ".cc", ".cpp", ".cxx", ".hpp":
		return cFamily().parse
	}
	return nil
}

// Enclosing is the innermost function that holds a line or, failing that, the
// innermost type.
func (o Outline) Enclosing(line int) (Symbol, bool) {
	var inner Symbol
	for _, s := range o {
		if s.Start > line {
			break
		}
		preferred := s.Kind == Function || (s.Kind == Type && inner.Kind != Function)
		if line <= s.End && preferred {
			inner = s
		}
	}
	return inner, inner.Kind != ""
}

// oneLine turns a definition's head into a Signature.
func oneLine(head string) string {
	const longest = 300
	return safetext.Shorten(strings.Join(strings.Fields(head), " "), longest)
}
