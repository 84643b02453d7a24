package outline

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// farthest is the most tokens that are read to find where something begins or
// ends, which keeps odd code cheap.
const farthest = 400

// maxScannedBytes is how far a file is read, since tokens take many times its size.
const maxScannedBytes = 4 << 20

// A Source is a file's code as tokens, without its comments. A token is known by
// its index, and an index out of range is an empty token.
type Source struct {
	Path     string
	Language Language
	Text     string
	// Declarations are in the order of their names.
	Declarations []Declaration
	Imports      []Import

	tokens []token
}

// A Span is the tokens from From up to, but without, To.
type Span struct{ From, To int }

// Empty reports whether the span has no tokens.
func (s Span) Empty() bool { return s.From >= s.To }

// Holds reports whether a token is in the span.
func (s Span) Holds(i int) bool { return s.From <= i && i < s.To }

// Read scans a file and finds what it declares. Its name decides the language.
// Of an unknown language it has the tokens alone.
func Read(name, text string) *Source {
	s := &Source{Path: name, Language: LanguageOf(name), Text: text}
	s.tokens = tokenize(s.Language, text[:min(len(text), maxScannedBytes)])
	if s.Language != Unknown {
		(&parser{Source: s}).parse()
	}
	return s
}

// Len counts the tokens.
func (s *Source) Len() int { return len(s.tokens) }

func (s *Source) has(i int) bool { return i >= 0 && i < len(s.tokens) }

// At is a token's text. Every way of reaching a member is ".".
func (s *Source) At(i int) string {
	if !s.has(i) {
		return ""
	}
	return s.tokens[i].text
}

// Is reports whether a token is one of some texts, separated by spaces.
func (s *Source) Is(i int, texts string) bool { return oneOf(s.At(i), texts) }

// IsWord reports whether a token is a name or a keyword.
func (s *Source) IsWord(i int) bool {
	text := s.At(i)
	if text == "" {
		return false
	}
	isDollar := text[0] == '$' && s.Language == Script
	return isLetter(text[0]) || text[0] >= utf8.RuneSelf || isDollar
}

// IsName reports whether a token is a word, and no keyword.
func (s *Source) IsName(i int) bool {
	return s.IsWord(i) && (s.At(i-1) == "." || !s.Language.isKeyword(s.At(i)))
}

// IsString reports whether a token is a string.
func (s *Source) IsString(i int) bool {
	text := s.At(i)
	return len(text) > 1 && (text[0] == '"' || text[0] == '\'')
}

// Unquoted is a string's text.
func (s *Source) Unquoted(i int) string { return strings.Trim(s.At(i), `"'`) }

// Sigil is the character before a token, such as PHP's "$".
func (s *Source) Sigil(i int) byte {
	if !s.has(i) || s.tokens[i].offset == 0 {
		return 0
	}
	return s.Text[s.tokens[i].offset-1]
}

// Line is a token's line, from 1.
func (s *Source) Line(i int) int {
	if !s.has(i) {
		return 0
	}
	return int(s.tokens[i].line)
}

// farthestColumn bounds the look along a line, for minified code.
const farthestColumn = 4096

// Column is a token's place in its line, in bytes from 1, or 0 if it is very far along.
func (s *Source) Column(i int) int {
	offset := int(s.tokens[i].offset)
	from := max(0, offset-farthestColumn)
	newline := strings.LastIndexByte(s.Text[from:offset], '\n')
	if newline < 0 && from > 0 {
		return 0
	}
	return offset - from - newline
}

// LineText is the line that holds a token or, of a very long one, a part.
func (s *Source) LineText(i int) string {
	start := int(s.tokens[i].offset) - max(s.Column(i)-1, 0)
	rest := s.Text[start:min(len(s.Text), start+2*farthestColumn)]
	return rest[:restOfLine(rest)]
}

// OnLine is the tokens of a line.
func (s *Source) OnLine(line int) Span {
	firstOn := func(line int) int { return sort.Search(s.Len(), func(i int) bool { return s.Line(i) >= line }) }
	return Span{firstOn(line), firstOn(line + 1)}
}

// Partner is a bracket's other half. Any other token is its own partner.
func (s *Source) Partner(i int) int {
	if !s.has(i) {
		return i
	}
	return int(s.tokens[i].partner)
}

// Parent is the bracket that is open at a token, or -1.
func (s *Source) Parent(i int) int {
	if !s.has(i) {
		return -1
	}
	return int(s.tokens[i].parent)
}

// Next is the token after one, or after all that it opens.
func (s *Source) Next(i int) int { return max(i, s.Partner(i)) + 1 }

// Previous is the token before one, or before all that it closes.
func (s *Source) Previous(i int) int { return min(i, s.Partner(i)) - 1 }

// Inside is what a bracket holds.
func (s *Source) Inside(open int) Span { return Span{open + 1, s.Partner(open)} }

// Find is the first of some texts in a span, outside its brackets, or else the span's end.
func (s *Source) Find(in Span, texts string) int {
	for i, steps := in.From, 0; i < in.To && steps < farthest; i, steps = s.Next(i), steps+1 {
		if s.Is(i, texts) {
			return i
		}
	}
	return in.To
}

// Split cuts a span at its commas.
func (s *Source) Split(list Span) []Span {
	var parts []Span
	from := list.From
	for i := from; i < list.To; i = s.Next(i) {
		if s.At(i) == "<" && s.IsWord(i-1) {
			i = max(i, s.PastGenerics(i)-1) // or it only compares
		} else if s.At(i) == "," {
			parts = append(parts, Span{from, i})
			from = i + 1
		}
	}
	if from < list.To {
		parts = append(parts, Span{from, list.To})
	}
	return parts
}

// PastGenerics is the token after the <…> that begins at one, or else that one.
func (s *Source) PastGenerics(from int) int {
	depth := 0
	for i := from; i < from+farthest && s.At(from) == "<"; i = s.Next(i) {
		switch s.At(i) {
		case "<":
			depth++
		case ">":
			depth--
		case ";", ")", "}", "&&", "||", "":
			return from
		}
		if depth == 0 {
			return i + 1
		}
	}
	return from
}

// BeforeGenerics is the token before the <…> that ends at one, or else that one.
func (s *Source) BeforeGenerics(last int) int {
	depth := 0
	for i := last; i > last-farthest && s.At(last) == ">"; i = s.Previous(i) {
		switch s.At(i) {
		case ">":
			depth++
		case "<":
			depth--
		case ";", "(", "{", "&&", "||", "":
			return last
		}
		if depth == 0 {
			return i - 1
		}
	}
	return last
}

// StartsLine reports whether a token is the first on its line.
func (s *Source) StartsLine(i int) bool { return s.Line(i) != s.Line(i-1) }

// breaksBefore reports whether the line end before a token ends a statement.
func (s *Source) breaksBefore(i int) bool {
	switch {
	case !s.StartsLine(i), s.Language.needsSemicolons():
		return false
	case s.Language == Python:
		return s.At(s.Parent(i)) == "" && s.At(i-1) != "." && s.At(i) != "."
	}
	leftOpen := s.Is(i-1, ". , = := => -> + && || | :")
	return !leftOpen && !s.Is(i, ". { = => -> && || | ? : extends implements where")
}

// Statement is the rest of the statement, or of the brackets, that a token is in.
func (s *Source) Statement(from int) Span {
	i := from
	for steps := 0; s.has(i) && steps < farthest; steps++ {
		if s.Is(i, "; ) ] }") || (i > from && s.breaksBefore(i)) {
			break
		}
		if s.At(i) == "<" && s.StartsLine(i+1) { // type parameters, each on its own line
			i = max(i, s.PastGenerics(i)-1)
		}
		i = s.Next(i)
	}
	return Span{from, i}
}

// StatementStart is the first token of the statement, or of the brackets, that one is in.
func (s *Source) StatementStart(i int) int {
	for steps := 0; i > 0 && steps < farthest; steps++ {
		isLabel := s.At(i-1) == ":" && s.Is(i-2, "public private protected")
		endsBlock := s.At(i-1) == "}" && !s.Is(i, "= , . in of")
		followsMark := isLabel || endsBlock || s.Is(i-1, "; { ( [")
		if followsMark || s.breaksBefore(i) {
			break
		}
		if s.Language == Python && s.StartsLine(i) && s.At(i-1) == ":" {
			break
		}
		i = s.Previous(i-1) + 1
	}
	return i
}

// LeadUp is the part of a statement, or of an item in a list, that is before a token.
func (s *Source) LeadUp(i int) Span {
	start := s.StatementStart(i)
	from := i
	for from > start && s.At(from-1) != "," {
		from = min(s.Previous(from-1), s.BeforeGenerics(from-1)) + 1
	}
	return Span{max(from, start), i}
}

// DeclaredAt is the declaration whose name is a token, or nil.
func (s *Source) DeclaredAt(i int) *Declaration {
	at, found := slices.BinarySearchFunc(s.Declarations, i, func(d Declaration, i int) int { return d.Token - i })
	if !found {
		return nil
	}
	return &s.Declarations[at]
}

// Around lists the functions and types that hold a token, the innermost first.
func (s *Source) Around(i int) []*Declaration {
	var around []*Declaration
	// Its own name may come later than the token, but no other does.
	last := sort.Search(len(s.Declarations), func(n int) bool { return s.Declarations[n].Token > i })
	if last == len(s.Declarations) || !s.Declarations[last].Whole.Holds(i) {
		last--
	}
	for n := last; n >= 0; n = s.Declarations[n].outer {
		if d := &s.Declarations[n]; d.Whole.Holds(i) && (d.Kind == Function || d.Kind == Type) {
			around = append(around, d)
		}
	}
	return around
}
