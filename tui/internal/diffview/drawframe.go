package diffview

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// drawHeader draws a file's bar. Its name keeps its room longest, then its
// counts, and the enclosing function takes what is left.
func (v *View) drawHeader(f *file, cursor bool, function string) string {
	th := v.theme
	bar := v.theme.Diff.Header
	if cursor && !v.blurred {
		bar = th.Selected
	}
	arrow := "▾ "
	if f.folded {
		arrow = "▸ "
	}
	details := v.headerDetails(f, bar)
	dir, name := path.Split(safetext.Line(f.Path))
	name = cells.TruncateLeft(name, v.width-4)
	dir = cells.TruncateLeft(dir, v.width-4-cells.Width(name)-min(cells.Width(details), v.width/3))
	left := v.marker(cursor, bar) + th.Muted.On(bar).Render(arrow+dir) + th.Title.On(bar).Render(name) + details

	const leastFunction = 12
	room := v.width - cells.Width(left)
	if room < 0 {
		return cells.Fit(left, v.width)
	}
	right := ""
	if room-3 >= leastFunction && function != "" {
		right = cells.Truncate(function, room-3) + " "
	}
	fill := cells.Spaces(room - cells.Width(right))
	if bar == (theme.Style{}) && len(fill) > 2 { // with no shade, a rule sets the files apart
		fill = " " + th.Border.Render(cells.Repeat("─", len(fill)-2)) + " "
	}
	return left + bar.Render(fill) + th.Muted.On(bar).Render(right)
}

func (v *View) headerDetails(f *file, bar theme.Style) string {
	var out strings.Builder
	say := func(style theme.Style, format string, args ...any) {
		out.WriteString(style.On(bar).Render(safetext.Line(fmt.Sprintf(format, args...))))
	}
	if f.Additions+f.Deletions > 0 {
		say(bar, " ")
	}
	if f.Additions > 0 {
		say(v.theme.Good, " +%d", f.Additions)
	}
	if f.Deletions > 0 {
		say(v.theme.Bad, " −%d", f.Deletions)
	}
	if f.viewed {
		say(v.theme.Good, "  ✓ viewed")
	}
	if f.newSideOnly {
		say(v.theme.Warn, "  new side only")
	}
	if f.asCells {
		say(v.theme.Muted, "  cells, without outputs")
	}
	switch f.Status {
	case model.Added, model.Deleted:
		say(v.theme.Muted, "  %s", f.Status)
	case model.Renamed, model.Copied:
		say(v.theme.Muted, "  %s from %s", f.Status, f.OldPath)
	}
	if f.OldMode != "" && f.NewMode != "" && f.OldMode != f.NewMode {
		say(v.theme.Warn, "  %s → %s", modeName(f.OldMode), modeName(f.NewMode))
	} else if f.NewMode == symlinkMode {
		say(v.theme.Muted, "  %s", modeName(f.NewMode))
	}
	return out.String()
}

const symlinkMode = "120000"

func modeName(mode string) string {
	switch mode {
	case "100644":
		return "file"
	case "100755":
		return "executable"
	case symlinkMode:
		return "symbolic link"
	case "160000":
		return "submodule"
	}
	return mode
}

// drawPlaceholder draws a row that stands for lines which are not shown.
func (v *View) drawPlaceholder(f *file, r row, cursor bool) string {
	style := v.theme.Muted
	label := ""
	hint := ""
	if cursor {
		hint = keyHint(v.openKey, "shows them")
	}
	switch r.kind {
	case noteRow:
		label = v.note(f)
		hint = ""
		if f.loaded && len(f.Hunks) > 0 {
			hint = keyHint(v.openKey, "shows it")
		}
	case spacingRow:
		style = v.theme.Diff.Gap
		label = "⋯ lines that differ only in whitespace"
	case gapRow:
		style = v.theme.Diff.Gap
		label = "⋯ " + text.Pluralize(int(r.last-r.first+1), "line")
		if f.asCells {
			label = "⋯ " + f.Hunks[r.index].Section
			hint = ""
		} else if function := f.enclosing(lineKey{model.Right, int(r.last) + 1}); function != "" {
			label += "   " + function
		}
	case endRow:
		if r.first == 0 || r.first > r.last || !f.hasUnchangedLines() {
			return cells.Spaces(v.width)
		}
		style = v.theme.Diff.Context.Number
		label = "⋯ " + text.Pluralize(int(r.last-r.first+1), "more line")
	}
	if cursor && !v.blurred {
		style = v.theme.Diff.Context.Cursor.On(style)
	}
	if v.width < twoNumbersFrom && r.kind != noteRow {
		hint = ""
	}
	if v.width == 0 {
		return ""
	}
	return v.marker(cursor, style) + style.Render(cells.Spread("  "+label, hint, v.width-1))
}

func keyHint(key, does string) string {
	if key == "" {
		return ""
	}
	return key + " " + does + " "
}

// note says why a file shows no lines.
func (v *View) note(f *file) string {
	switch {
	case !f.loaded:
		return "loading…"
	case f.outside:
		return cmp.Or(v.outsideNote, "not part of this change")
	case f.Unavailable != "":
		return "not shown: " + safetext.Line(f.Unavailable)
	case f.Binary:
		return "binary file"
	case len(f.Hunks) == 0 && f.asCells:
		return "only outputs or metadata changed"
	case len(f.Hunks) == 0 && (f.Status == model.Added || f.Status == model.Deleted):
		return "empty file"
	case len(f.Hunks) == 0:
		return "no lines changed"
	}
	note := "folded"
	if f.foldReason != "" {
		note += ": " + safetext.Line(f.foldReason)
	}
	if len(f.blocks) > 0 {
		note += ", with " + text.Pluralize(len(f.blocks), "finding")
	}
	return note
}

// enclosing names the function of the first line that shows under the header.
func (v *View) enclosing(frame []placed) string {
	if frame[0].row == 0 {
		return ""
	}
	for _, p := range frame[1:] {
		if r := v.row(p.position); r.isCode() && p.file == frame[0].file {
			side := v.sideOf(r)
			return v.files[p.file].enclosing(lineKey{side, r.number(side)})
		}
	}
	return ""
}
