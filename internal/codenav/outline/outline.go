// Package outline reads source files far enough to say what they define and
// import, in Go, Python, JavaScript, TypeScript, Rust, Java, Kotlin, C, C++, C#,
// Ruby, PHP and Swift. Parse gives a file's symbols, and Read also its tokens.
//
// It is pure, takes time in proportion to the file, and accepts code that does
// not compile. It goes by the tokens around a name, not by a grammar, so it can
// miss a definition. A file in another language has an empty outline.
package outline

import (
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
	Field    Kind = "field" // or a member of an enumeration
)

// A Symbol is one definition.
type Symbol struct {
	Name string
	Kind Kind
	// Owner is the type that a member belongs to.
	Owner string
	// Signature is the definition up to its body, on one line.
	Signature string
	// Start and End are its first and last lines, counted from 1.
	Start, End int
	// Line and Column are where its name is, in bytes and counted from 1.
	Line, Column int
	// Bodiless is set on a prototype, or a method of an interface.
	Bodiless bool
}

// An Outline is a file's symbols in the order in which they start.
type Outline []Symbol

// Parse outlines a file, leaving out fields. Its name decides the language.
func Parse(name string, lines []string) Outline {
	if !Knows(name) {
		return nil
	}
	var symbols Outline
	source := Read(name, strings.Join(lines, "\n"))
	for _, d := range source.Declarations {
		isUnnamed := source.At(d.Token) != d.Name
		if d.Kind != Field && !isUnnamed {
			symbols = append(symbols, d.Symbol)
		}
	}
	slices.SortStableFunc(symbols, func(a, b Symbol) int { return a.Start - b.Start })
	return symbols
}

// Knows reports whether Parse reads files of this name.
func Knows(name string) bool { return LanguageOf(name) != Unknown }

// Enclosing is the innermost function that holds a line or, failing that, the
// innermost type.
func (o Outline) Enclosing(line int) (Symbol, bool) {
	var inner Symbol
	for _, s := range o {
		if s.Start > line {
			break
		}
		hasCode := s.Kind == Function && !s.Bodiless
		preferred := hasCode || (s.Kind == Type && inner.Kind != Function)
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
