package folds

import (
	"path"
	"slices"
	"strings"
	"sync"
)

// A layout says which white space a language gives a meaning to.
type layout uint8

const (
	everySpace  layout = iota // YAML, a Makefile, and whatever is unknown
	withinLines               // all but indentation
	offside                   // indentation and line breaks, outside brackets
	goBreaks                  // a line break that ends a statement
	softBreaks                // the same, outside round and square brackets
	freeForm                  // none
)

// A language is what must be known of one to fold it.
type language struct {
	layout layout
	// literals are tried in order, after special.
	literals []literal
	// special finds a literal that depends on what is around text[at], which is
	// one of specials. With no opening, the byte is plain code.
	special  func(x *lexer, text string, at int) (literal, bool)
	specials string
	// inside is the literal that a file begins in.
	inside []literal
	// declaresOnly is set where statements stand only inside functions.
	declaresOnly bool
	prose        bool
	// stops marks the bytes at which the lexer has something to do.
	stops [256]bool
}

func (l language) ready() *language {
	for _, c := range []byte("()[]{}" + l.specials) {
		l.stops[c] = l.layout != everySpace
	}
	for _, lit := range l.literals {
		l.stops[lit.open[0]] = true
	}
	return &l
}

var (
	slashComment  = literal{open: "//", comment: true}
	hashComment   = literal{open: "#", comment: true}
	blockComment  = literal{open: "/*", close: "*/", comment: true, multiline: true}
	nestedComment = literal{open: "/*", close: "*/", comment: true, multiline: true, nests: true}
	doubleQuoted  = quoted(`"`)
	singleQuoted  = quoted(`'`)
	textBlock     = quoted(`"""`).long()
	phpMarkup     = literal{open: "?>", close: "<?", multiline: true}
)

var languages = sync.OnceValue(func() map[string]*language {
	quotes := []literal{doubleQuoted, singleQuoted}
	like := func(first ...literal) []literal {
		return slices.Concat(first, []literal{slashComment, blockComment}, quotes)
	}
	byEndings := map[string]language{
		".go": {layout: goBreaks, declaresOnly: true, literals: like(raw("`", "`"))},
		".py .pyi": {layout: offside, special: formatString, specials: `"'`,
			literals: []literal{hashComment, textBlock, quoted(`'''`).long(), doubleQuoted, singleQuoted}},
		".js .jsx .mjs .cjs .ts .tsx .mts .cts": {layout: softBreaks, special: scriptSlash, specials: "/",
			literals: like(quoted("`").long().embedding("${"))},
		".rs": {layout: freeForm, declaresOnly: true, special: rustQuote, specials: `"'`,
			literals: []literal{slashComment, nestedComment, doubleQuoted.long(), singleQuoted}},
		".java":                             {layout: freeForm, declaresOnly: true, literals: like(textBlock)},
		".c .h .cc .cpp .cxx .hpp .hh .hxx": {layout: freeForm, declaresOnly: true, special: cSpecial, specials: `#"'`, literals: like()},
		".cs":                               {layout: freeForm, special: sharpSpecial, specials: `#"`, literals: like()},
		".kt .kts": {layout: softBreaks, literals: []literal{
			slashComment, nestedComment, raw(`"""`, `"""`).embedding("${"), doubleQuoted.embedding("${"), singleQuoted, quoted("`")}},
		".swift": {layout: withinLines, special: swiftQuote, specials: `"`,
			literals: []literal{slashComment, nestedComment, textBlock.embedding(`\(`), doubleQuoted.embedding(`\(`)}},
		".rb .rake": {layout: withinLines, special: rubySpecial, specials: `</%$=_`, literals: []literal{
			hashComment, doubleQuoted.long().embedding("#{"), singleQuoted.long(), quoted("`").long()}},
		".php": {layout: freeForm, special: phpHeredoc, specials: "<", inside: []literal{phpMarkup},
			literals: like(phpMarkup, hashComment, doubleQuoted.long().embedding("{$"), singleQuoted.long(), quoted("`").long())},
		".css .scss .less":              {layout: withinLines, literals: like()},
		".json .jsonc":                  {layout: freeForm, literals: like()},
		".md .markdown .rst .adoc .mdx": {prose: true},
		"*":                             {},
	}
	all := map[string]*language{}
	for endings, lang := range byEndings {
		ready := lang.ready()
		for ending := range strings.FieldsSeq(endings) {
			all[ending] = ready
		}
	}
	return all
})

func languageOf(file string) *language {
	if lang, known := languages()[strings.ToLower(path.Ext(file))]; known {
		return lang
	}
	return languages()["*"]
}
