package folds

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// mostRenames is how many new names are looked for in the base.
const mostRenames = 16

// A renaming is one name in place of another.
type renaming struct{ from, to string }

// A mention is a renaming on a line, with the old code on either side of it.
type mention struct {
	renaming
	before, after string
	inComment     bool
}

// A rewrite is a deleted and an added line that differ only in names.
type rewrite struct {
	left, right int32
	mentions    []mention
}

// foldRenames folds the lines that only follow a renamed definition.
func (f *finder) foldRenames(ctx context.Context) {
	if f.code.BaseHas == nil {
		return
	}
	// Definitions come first, since most changes have none and then nothing is kept.
	defined := map[renaming][]scope{}
	f.eachRewrite(mayDefine, func(r rewrite) {
		for _, m := range r.mentions {
			if found, ok := f.definedBy(m, r.left); ok && len(defined[m.renaming]) < mostOrigins {
				defined[m.renaming] = append(defined[m.renaming], found)
			}
		}
	})
	if len(defined) == 0 {
		return
	}
	rewrites := f.rewritesWithin(defined)
	valid := f.newNames(ctx, rewrites)
	f.renames = map[*model.Line]renaming{}
	seen := map[renaming]bool{}
	for _, r := range rewrites {
		folds := !slices.ContainsFunc(r.mentions, func(m mention) bool { return !valid[m.renaming] || !seen[m.renaming] })
		for _, m := range r.mentions {
			seen[m.renaming] = true
		}
		if folds {
			f.settle(renamed, run{r.left, r.right, 1})
			f.renames[f.left[r.left].Line] = r.mentions[0].renaming
			f.renames[f.right[r.right].Line] = r.mentions[0].renaming
		}
	}
}

// rewritesWithin lists the rewrites in which every name is one that was defined.
func (f *finder) rewritesWithin(defined map[renaming][]scope) []rewrite {
	var rewrites []rewrite
	ambiguous := map[renaming]bool{}
	f.eachRewrite(func(*line) bool { return true }, func(r rewrite) {
		l := &f.left[r.left]
		reached := true
		for _, m := range r.mentions {
			scopes := defined[m.renaming]
			if slices.ContainsFunc(scopes, func(s scope) bool { return s.wrapsNamesake(m, l) }) {
				ambiguous[m.renaming] = true
			}
			reached = reached && slices.ContainsFunc(scopes, func(s scope) bool { return s.reaches(m, l, f.fileOf(l)) })
		}
		if reached {
			r.mentions = slices.Clone(r.mentions)
			rewrites = append(rewrites, r)
		}
	})
	return slices.DeleteFunc(rewrites, func(r rewrite) bool {
		return slices.ContainsFunc(r.mentions, func(m mention) bool { return ambiguous[m.renaming] })
	})
}

// newNames picks the commonest renamings that are one to one, and to a name that the base lacks.
func (f *finder) newNames(ctx context.Context, rewrites []rewrite) map[renaming]bool {
	places := map[renaming]int{}
	partners := map[string]int{}
	for _, r := range rewrites {
		for _, m := range r.mentions {
			if places[m.renaming] == 0 {
				partners[m.from]++
				partners[m.to]++
			}
			places[m.renaming]++
		}
	}
	maps.DeleteFunc(places, func(r renaming, count int) bool { return count < 2 || partners[r.from] > 1 || partners[r.to] > 1 })
	commonest := slices.SortedFunc(maps.Keys(places), func(a, b renaming) int {
		return cmp.Or(places[b]-places[a], strings.Compare(a.from, b.from))
	})
	valid := map[renaming]bool{}
	for _, r := range commonest[:min(len(commonest), mostRenames)] {
		had, err := f.code.BaseHas(ctx, r.to)
		valid[r] = err == nil && !had
	}
	return valid
}

// eachRewrite visits the rewrites of the wanted deleted lines. Their mentions last until the next.
func (f *finder) eachRewrite(wanted func(*line) bool, visit func(rewrite)) {
	var c comparer
	var mentions []mention
	for _, b := range f.blocks {
		if layoutOf(b.file) == everySpace || b.left.size() == 0 || b.right.size() == 0 {
			continue
		}
		before := f.left[b.left.start:b.left.end]
		after := f.right[b.right.start:b.right.end]
		try := func(i, j int) {
			if !wanted(&before[i]) {
				return
			}
			mentions = c.mentions(mentions[:0], &before[i], &after[j], b.file)
			if len(mentions) > 0 {
				visit(rewrite{b.left.start + int32(i), b.right.start + int32(j), mentions})
			}
		}
		switch {
		case len(before) == len(after):
			for i := range before {
				try(i, i)
			}
		case max(len(before), len(after)) <= longestEdit:
			eachCommon(shapes(before), shapes(after), try)
		}
	}
}

// shapes gives each line's punctuation.
func shapes(lines []line) []string {
	all := make([]string, len(lines))
	var shape []byte
	for i, l := range lines {
		shape = shape[:0]
		for _, c := range []byte(l.Text) {
			if !isWord(c) && !isSpace(c) {
				shape = append(shape, c)
			}
		}
		all[i] = string(shape)
	}
	return all
}

// mentions appends the names in which two lines differ, if they differ in nothing else.
func (c *comparer) mentions(found []mention, before, after *line, file *source) []mention {
	const unclear = startsInString | unsure | opaque
	if before.fate != shown || after.fate != shown || before.traits != after.traits || before.traits.any(unclear) {
		return nil
	}
	oldCode, newCode := trimmed(before.Text), trimmed(after.Text)
	found = differingWords(found, oldCode, newCode)
	if len(found) == 0 || !c.placeMentions(found, oldCode, before.traits, file) {
		return nil
	}
	// With the new names, the old line must be spelt as the new one is.
	rewritten := model.Line{Text: withNewNames(before.Text, found)}
	c.before.reset()
	c.after.reset()
	c.add(&c.before, &line{Line: &rewritten, traits: before.traits}, file)
	c.add(&c.after, after, file)
	if !bytes.Equal(c.before.text, c.after.text) {
		return nil
	}
	return found
}

// differingWords gives nothing when the lines differ in more than words and spaces.
func differingWords(found []mention, before, after string) []mention {
	const mostOnALine = 16
	var i, j int
	for {
		i += indentOf(before[i:])
		j += indentOf(after[j:])
		if i == len(before) || j == len(after) {
			return found
		}
		from, to := wordAt(before, i), wordAt(after, j)
		switch {
		case from == "" && before[i] == after[j]:
			i++
			j++
		case from == to && from != "":
		case from == "", to == "", isDigit(from[0]), isDigit(to[0]), len(found) == mostOnALine:
			return nil
		default:
			found = append(found, mention{renaming: renaming{from, to}, before: before[:i], after: before[i+len(from):]})
		}
		i += len(from)
		j += len(to)
	}
}

// placeMentions marks those in comments, and reports whether none is in a string.
func (c *comparer) placeMentions(found []mention, code string, lineTraits traits, file *source) bool {
	spans := []span{{end: len(code), comment: lineTraits.any(onlyComment)}}
	if !lineTraits.any(startsInComment) {
		spans = c.spansOf(code, file.oldLang)
	}
	for i, m := range found {
		for _, s := range spans {
			if s.start <= len(m.before) && len(m.before) < s.end {
				if !s.comment {
					return false
				}
				found[i].inComment = true
			}
		}
	}
	return true
}

// withNewNames replaces every occurrence of the old names, so that a line on
// which one was missed does not fold.
func withNewNames(code string, mentions []mention) string {
	var out strings.Builder
	for at := 0; at < len(code); {
		word := wordAt(code, at)
		if word == "" {
			word = code[at : at+1]
		}
		at += len(word)
		if i := slices.IndexFunc(mentions, func(m mention) bool { return m.from == word }); i >= 0 {
			word = mentions[i].to
		}
		out.WriteString(word)
	}
	return out.String()
}
