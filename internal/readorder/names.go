package readorder

import (
	"iter"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// Definitions gives the file that defines a name in or beside its changed lines,
// or "" where several do.
type definitions map[string]string

// maxDefinitions is how many names of a huge change bear on its order.
const maxDefinitions = 100_000

func definedIn(files []model.File) definitions {
	names := definitions{}
	add := func(line, file string) {
		if len(names) == maxDefinitions {
			return
		}
		name := definedBy(line)
		if other, seen := names[name]; seen && other != file {
			file = ""
		}
		if name != "" {
			names[name] = file
		}
	}
	for _, file := range files {
		for _, hunk := range file.Hunks {
			// The header names the definition that the hunk begins in, if it begins in one.
			if len(hunk.Lines) > 0 && strings.IndexAny(hunk.Lines[0].Text, " \t") == 0 {
				add(hunk.Section, file.Path)
			}
			for _, line := range hunk.Lines {
				if !line.Deleted() {
					add(line.Text, file.Path)
				}
			}
		}
	}
	return names
}

// usedBy counts the names of each other file that a file's added lines use.
func (d definitions) usedBy(file model.File) map[string]int {
	uses := map[string]int{}
	seen := map[string]bool{}
	for _, hunk := range file.Hunks {
		for _, line := range hunk.Lines {
			if !line.Added() || isComment(line.Text) {
				continue
			}
			for word := range wordsOf(line.Text) {
				if owner := d[word]; owner != "" && owner != file.Path && !seen[word] {
					seen[word] = true
					uses[owner]++
				}
			}
		}
	}
	return uses
}

var (
	definingWords = strings.Fields("func def fn fun function class type struct enum interface trait protocol object record module define")
	variableWords = strings.Fields("var let const val static")
	// statementWords open a line that may otherwise look like a signature.
	statementWords = strings.Fields("if else for while switch catch return new throw await go defer match case import from")
)

// definedBy is the name that a line defines, or "".
func definedBy(line string) string {
	code := strings.TrimSpace(line)
	if isComment(code) {
		return ""
	}
	if method, found := strings.CutPrefix(code, "func ("); found {
		_, method, _ = strings.Cut(method, ")")
		code = "func " + method
	}
	stop := strings.IndexAny(code, "(={:\"'")
	if stop < 0 {
		stop = len(code)
	}
	isTopLevel := strings.IndexAny(line, " \t") != 0
	var previous, last string
	for word := range wordsOf(code[:stop]) {
		previous, last = last, word
		switch {
		case previous == "" && slices.Contains(statementWords, word):
			return ""
		case slices.Contains(definingWords, word), slices.Contains(variableWords, word):
		case slices.Contains(definingWords, previous):
			return word
		}
	}
	rest := code[stop:]
	isSignature := previous != "" && strings.HasPrefix(rest, "(") && !strings.Contains(code[:stop], ".")
	opensBody := strings.HasSuffix(code, "{") || (isTopLevel && !strings.HasSuffix(code, ","))
	isGlobal := isTopLevel && strings.HasPrefix(rest, "=")
	if (isSignature && opensBody) || isGlobal {
		return last
	}
	return ""
}

func isComment(line string) bool {
	code := strings.TrimLeft(line, " \t")
	return slices.ContainsFunc([]string{"//", "/*", "* ", "# "}, func(mark string) bool { return strings.HasPrefix(code, mark) })
}

func wordsOf(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool {
		isLetter := 'a' <= r|0x20 && r|0x20 <= 'z'
		isDigit := '0' <= r && r <= '9'
		isOtherInName := r == '_' || r >= 0x80
		return !isLetter && !isDigit && !isOtherInName
	})
}
