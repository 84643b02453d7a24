// Package syntax finds the keywords, strings and comments in code.
//
// It is slow by a screen's standards, so call it off the update loop.
package syntax

import (
	"path"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// longestLine is the most bytes of a line that get colours. Longer ones are
// minified code or data, and can hold a lexer up for seconds.
const longestLine = 2000

// A Class is a kind of token that has a colour of its own.
type Class uint8

// The classes.
const (
	Plain Class = iota
	Keyword
	Type
	Function
	String
	Number
	Comment
	Tag
)

// A Span gives a class to the bytes between the previous span's End and its own.
type Span struct {
	End   uint16
	Class Class
}

// A Language colours the files of one kind. It is safe for concurrent use.
type Language struct{ lexer chroma.Lexer }

// For returns the language of a file by its name, or nil if none is known.
func For(file string) *Language {
	lexer := lexers.Match(path.Base(file))
	if lexer == nil {
		return nil
	}
	return &Language{lexer}
}

// Colour returns the spans of the first count lines, which must be valid UTF-8.
// The lines after them matter too: a comment may end there.
func (l *Language) Colour(lines []string, count int) [][]Span {
	var text strings.Builder
	for _, line := range lines {
		if len(line) <= longestLine {
			text.WriteString(line)
		}
		text.WriteByte('\n')
	}
	spans := make([][]Span, min(count, len(lines)))
	// Chroma's default options would turn a bare CR into a line end.
	next, err := l.lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, text.String())
	if err != nil {
		return spans
	}
	line := 0
	column := 0
	for token := next(); token != chroma.EOF; token = next() {
		for piece := range strings.Lines(token.Value) {
			if line == len(spans) {
				return spans
			}
			piece, ended := strings.CutSuffix(piece, "\n")
			if piece != "" {
				column += len(piece)
				spans[line] = extend(spans[line], Span{uint16(column), classOf(token.Type)})
			}
			if ended {
				line++
				column = 0
			}
		}
	}
	return spans
}

func extend(spans []Span, next Span) []Span {
	if last := len(spans) - 1; last >= 0 && spans[last].Class == next.Class {
		spans[last].End = next.End
		return spans
	}
	return append(spans, next)
}

func classOf(token chroma.TokenType) Class {
	switch token {
	case chroma.KeywordType, chroma.NameClass, chroma.NameException:
		return Type
	case chroma.NameFunction, chroma.NameFunctionMagic, chroma.NameDecorator, chroma.NameBuiltin:
		return Function
	case chroma.KeywordConstant, chroma.NameConstant, chroma.NameAttribute, chroma.NameBuiltinPseudo,
		chroma.GenericHeading, chroma.GenericSubheading:
		return Number
	case chroma.NameTag:
		return Tag
	case chroma.OperatorWord, chroma.CommentPreproc:
		return Keyword
	}
	switch {
	case token.InCategory(chroma.Keyword):
		return Keyword
	case token.InCategory(chroma.Comment):
		return Comment
	case token.InSubCategory(chroma.LiteralString):
		return String
	case token.InSubCategory(chroma.LiteralNumber):
		return Number
	}
	return Plain
}
