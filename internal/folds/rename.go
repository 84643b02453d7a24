package folds

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

const (
	// mostDefinitions is how many renamed definitions are followed to their uses.
	mostDefinitions = 2000
	// mostRenames is how many new names are looked for in the base.
	mostRenames = 16
)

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

// A rename is what is known of a renaming whose definition was found.
type rename struct {
	renaming
	scopes []scope
	places int
	// ambiguous is set if its uses cannot be told from another name's.
	ambiguous bool
	// valid is set if it may fold, and seen once its first place is past.
	valid, seen bool
}

// A use is a rewrite in which every name is one that was defined.
type use struct {
	left, right int32
	// renames indexes finder.renames.
	renames []int32
}

// foldRenames folds the lines that only follow a renamed definition.
func (f *finder) foldRenames(ctx context.Context) {
	if f.code.BaseHas == nil {
		return
	}
	// Definitions come first, since most changes have none and then nothing is kept.
	defined := f.findDefinitions()
	if len(defined) == 0 {
		return
	}
	uses := f.usesOf(defined)
	f.judgeRenames(ctx, uses)
	for _, u := range uses {
		shows := slices.ContainsFunc(u.renames, func(i int32) bool { return !f.renames[i].valid || !f.renames[i].seen })
		for _, i := range u.renames {
			f.renames[i].seen = true
		}
		if !shows {
			f.settle(renamed, run{u.left, u.right, 1})
			f.left[u.left].partner = u.renames[0]
			f.right[u.right].partner = u.renames[0]
		}
	}
}

// findDefinitions fills finder.renames, and returns an index of it.
func (f *finder) findDefinitions() map[renaming]int32 {
	defined := map[renaming]int32{}
	mayDefine := func(r rewrite) bool {
		return len(defined) < mostDefinitions && slices.ContainsFunc(r.mentions, func(m mention) bool {
			_, found := f.definedBy(m, r.left)
			return found
		})
	}
	f.eachRewrite(mayDefine, func(r rewrite) {
		for _, m := range r.mentions {
			found, ok := f.definedBy(m, r.left)
			if !ok {
				continue
			}
			if _, known := defined[m.renaming]; !known {
				defined[m.renaming] = int32(len(f.renames))
				f.renames = append(f.renames, rename{renaming: m.renaming})
			}
			if entry := &f.renames[defined[m.renaming]]; len(entry.scopes) < mostOrigins {
				entry.scopes = append(entry.scopes, found)
			}
		}
	})
	return defined
}

func (f *finder) usesOf(defined map[renaming]int32) []use {
	var uses []use
	isDefined := func(m mention) bool {
		_, found := defined[m.renaming]
		return found
	}
	f.eachRewrite(func(r rewrite) bool { return slices.ContainsFunc(r.mentions, isDefined) }, func(r rewrite) {
		l := &f.left[r.left]
		var reached []int32
		for _, m := range r.mentions {
			i, found := defined[m.renaming]
			if !found {
				continue
			}
			entry := &f.renames[i]
			if slices.ContainsFunc(entry.scopes, func(s scope) bool { return s.wrapsNamesake(m, l) }) {
				entry.ambiguous = true
			}
			if slices.ContainsFunc(entry.scopes, func(s scope) bool { return s.reaches(m, l, f.fileOf(l)) }) {
				reached = append(reached, i)
			}
		}
		if len(reached) == len(r.mentions) {
			uses = append(uses, use{r.left, r.right, reached})
		}
	})
	return slices.DeleteFunc(uses, func(u use) bool {
		return slices.ContainsFunc(u.renames, func(i int32) bool { return f.renames[i].ambiguous })
	})
}

// judgeRenames picks the commonest renamings that are one to one, and to a name that the base lacks.
func (f *finder) judgeRenames(ctx context.Context, uses []use) {
	partners := map[string]int{}
	var used []*rename
	for _, u := range uses {
		for _, i := range u.renames {
			r := &f.renames[i]
			if r.places == 0 {
				partners[r.from]++
				partners[r.to]++
				used = append(used, r)
			}
			r.places++
		}
	}
	used = slices.DeleteFunc(used, func(r *rename) bool { return r.places < 2 || partners[r.from] > 1 || partners[r.to] > 1 })
	slices.SortFunc(used, func(a, b *rename) int { return cmp.Or(b.places-a.places, strings.Compare(a.from, b.from)) })
	for _, r := range used[:min(len(used), mostRenames)] {
		had, err := f.code.BaseHas(ctx, r.to)
		r.valid = err == nil && !had
	}
}

// eachRewrite visits the rewrites that are wanted, which is asked before the
// slower tests. Their mentions last until the next.
func (f *finder) eachRewrite(wanted func(rewrite) bool, visit func(rewrite)) {
	var c comparer
	var mentions []mention
	for _, b := range f.blocks {
		if layoutOf(b.file) == everySpace || b.left.size() == 0 || b.right.size() == 0 {
			continue
		}
		before := f.left[b.left.start:b.left.end]
		after := f.right[b.right.start:b.right.end]
		try := func(i, j int) {
			if !mayBeRewrite(&before[i], &after[j]) {
				return
			}
			mentions = differingWords(mentions[:0], trimmed(before[i].Text), trimmed(after[j].Text))
			r := rewrite{b.left.start + int32(i), b.right.start + int32(j), mentions}
			if len(mentions) > 0 && wanted(r) && c.differOnlyIn(mentions, &before[i], &after[j], b.file) {
				visit(r)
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

func mayBeRewrite(before, after *line) bool {
	const unclear = startsInString | unsure | opaque
	bothShown := before.fate == shown && after.fate == shown
	return bothShown && before.traits == after.traits && !before.traits.any(unclear)
}

// differOnlyIn reports whether, with the new names, an old line is spelt as the new one is.
func (c *comparer) differOnlyIn(mentions []mention, before, after *line, file *source) bool {
	if !c.placeMentions(mentions, trimmed(before.Text), before.traits, file) {
		return false
	}
	text := withNewNames(before.Text, mentions)
	if text == after.Text {
		return true
	}
	c.before.reset()
	c.after.reset()
	c.add(&c.before, &line{Line: &model.Line{Text: text}, traits: before.traits}, file)
	c.add(&c.after, after, file)
	return bytes.Equal(c.before.text, c.after.text)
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
			return found[:0]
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
	out.Grow(2 * len(code))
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
