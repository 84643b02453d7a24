package diff

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// Format writes one file's change as git diff does.
func Format(f model.File) []byte {
	oldPath := cmp.Or(f.OldPath, f.Path)
	oldName := quoteName("a/" + oldPath)
	newName := quoteName("b/" + f.Path)
	out := fmt.Appendf(nil, "diff --git %s %s\n", oldName, newName)
	const plainFile = "100644"
	switch {
	case f.Status == model.Added:
		oldName = "/dev/null"
		out = fmt.Appendf(out, "new file mode %s\n", cmp.Or(f.NewMode, plainFile))
	case f.Status == model.Deleted:
		newName = "/dev/null"
		out = fmt.Appendf(out, "deleted file mode %s\n", cmp.Or(f.OldMode, plainFile))
	case f.OldMode != f.NewMode && f.OldMode != "" && f.NewMode != "":
		out = fmt.Appendf(out, "old mode %s\nnew mode %s\n", f.OldMode, f.NewMode)
	}
	if verb, moved := map[model.FileStatus]string{model.Renamed: "rename", model.Copied: "copy"}[f.Status]; moved {
		out = fmt.Appendf(out, "%[1]s from %[2]s\n%[1]s to %[3]s\n", verb, quoteName(oldPath), quoteName(f.Path))
	}
	switch {
	case f.Binary:
		return fmt.Appendf(out, "Binary files %s and %s differ\n", oldName, newName)
	case len(f.Hunks) == 0:
		return out
	}
	return append(fmt.Appendf(out, "--- %s\n+++ %s\n", oldName, newName), FormatHunks(f.Hunks)...)
}

// quoteName quotes a name that a header could not otherwise hold. Git reads
// octal escapes, but not the hexadecimal ones of strconv.Quote.
func quoteName(name string) string {
	if !strings.ContainsFunc(name, needsEscape) {
		return name
	}
	quoted := []byte{'"'}
	for _, b := range []byte(name) {
		if needsEscape(rune(b)) {
			quoted = fmt.Appendf(quoted, `\%03o`, b)
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(append(quoted, '"'))
}

func needsEscape(r rune) bool {
	isControl := r < ' ' || r == 0x7f
	return isControl || r == '"' || r == '\\'
}

// Unquote removes the C-style quoting that git puts on an unusual name. Any
// other name is returned as it is.
func Unquote(name string) string {
	inner, opened := strings.CutPrefix(name, `"`)
	inner, closed := strings.CutSuffix(inner, `"`)
	if !opened || !closed {
		return name
	}
	var out []byte
	for {
		// Bytes outside escapes are copied, since they need not be UTF-8.
		plain, _, escaped := strings.Cut(inner, `\`)
		out = append(out, plain...)
		if !escaped {
			return string(out)
		}
		value, _, rest, err := strconv.UnquoteChar(inner[len(plain):], '"')
		if err != nil {
			return name
		}
		out = append(out, byte(value))
		inner = rest
	}
}
