package codenav

import (
	"strings"
	"unicode"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

// signs are what a place says of the definition that it means, short of leading to it.
type signs struct {
	*question
	// receiver is the word before the name's dot, in lower case, or "".
	receiver string
	isMember bool
	// words are all those of the file.
	words map[string]bool
}

func (q *question) signs() signs {
	s := signs{question: q, isMember: isMember(q.from, q.token), words: map[string]bool{}}
	if s.isMember {
		last := q.token - 2
		if q.from.Is(last, ") ]") {
			last = q.from.Previous(last)
		}
		s.receiver = plainWord(q.from.At(last))
	}
	for i := range q.from.Len() {
		if q.from.IsWord(i) {
			s.words[q.from.At(i)] = true
		}
	}
	return s
}

func plainWord(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// score weighs each sign that holds for a definition. One of a higher tier
// outweighs all those below.
func (s signs) score(c candidate) int {
	const asked, meant, possible = 100_000, 10_000, 1000
	sameFile := c.Path == s.from.Path
	sameFolder := s.from.Path != "" && folderOf(c.Path) == folderOf(s.from.Path)
	isPrototype := c.Bodiless && outline.LanguageOf(c.Path) == outline.C
	inNamedModule := c.Owner == "" && strings.Contains(c.Path, s.owner)
	isNamed := s.owner != "" && (c.Owner == s.owner || inNamedModule)
	total := nearness(c.Path, s.from.Path)
	if c.Meant {
		total = 0
	}
	for _, sign := range []struct {
		holds  bool
		weight int
	}{
		{isNamed, asked},
		{c.Meant, meant},
		{!s.isForeign(c.Path), 3 * possible},
		{s.canReach(c, sameFile, sameFolder), possible},
		{!c.forTests || (s.fromTest && sameFile), 25},
		{s.fitsPosition(c), 200},
		{s.arguments < 0 || c.arity.Takes(s.arguments), 100},
		{!s.called || c.Kind == outline.Function || c.Kind == outline.Type, 20},
		{!isPrototype, 60},
		{c.Name != c.Owner, 10}, // a class before its constructors
		{s.receiverSuggests(c), 50},
		{c.Owner != "" && s.words[c.Owner], 30},
		{mentionsModule(s.from, c.Path), 20},
		{c.Bodiless && !c.Meant, 8},
		{sameFolder, 15},
		{sameFile, 10},
		{c.Kind != outline.Field, 2},
	} {
		if sign.holds {
			total += sign.weight
		}
	}
	return total
}

// canReach reports whether the language lets the place name a definition at all.
func (s signs) canReach(c candidate, sameFile, sameFolder bool) bool {
	if sameFile {
		return !c.local || c.Owner != "" || c.Meant
	}
	isUnexported := s.from.Language == outline.Go && !unicode.IsUpper([]rune(c.Name)[0])
	isPrivate := strings.HasPrefix(c.Signature, "private ") || isFilePrivate(c)
	isHidden := c.local || isPrivate
	return !isHidden && (sameFolder || !isUnexported)
}

// fitsPosition reports whether a definition is a member if, and only if, the name is used as one.
func (s signs) fitsPosition(c candidate) bool {
	switch {
	case s.token < 0, c.Meant:
		return true
	case s.isMember:
		return c.Owner != "" || s.receiverSuggests(c)
	}
	return c.Owner == "" || s.from.Language.ImplicitSelf()
}

// receiverSuggests reports whether the receiver is named after a definition's type or module.
func (s signs) receiverSuggests(c candidate) bool {
	const shortest = 3
	if len(s.receiver) < shortest {
		return false
	}
	if c.Owner == "" {
		return strings.HasSuffix(plainWord(moduleOf(c.Path)), s.receiver) || strings.HasSuffix(plainWord(folderOf(c.Path)), s.receiver)
	}
	owner := plainWord(c.Owner)
	return strings.HasSuffix(owner, s.receiver) || strings.HasPrefix(owner, s.receiver) || strings.HasSuffix(s.receiver, owner)
}
