package lookups

import (
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// FileList names the changed files that are not ignored, in about limit tokens.
func (c *Code) FileList(limit int) string {
	var out strings.Builder
	more := 0
	for _, f := range c.change.Snapshot.Change.Files {
		if c.change.Rules.Ignores(f.Path) {
			continue
		}
		line := fmt.Sprintf("%q +%d -%d", f.Path, f.Additions, f.Deletions)
		if f.Status != model.Modified {
			line += " " + string(f.Status)
		}
		if limit > 0 && c.OnlyFolded(f) {
			line += " (only moved or reformatted)"
		}
		limit -= Tokens(line) + 1
		if limit < 0 {
			more++
			continue
		}
		out.WriteString(line + "\n")
	}
	if more > 0 {
		fmt.Fprintf(&out, "and %d more\n", more)
	}
	return out.String()
}
