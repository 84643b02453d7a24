package keys

import (
	"fmt"
	"slices"
	"strings"
)

// A Section is the bindings that share a heading.
type Section struct {
	Heading  string
	Bindings []Binding
}

// Sections groups bindings by heading, in order of first appearance.
func Sections(bindings []Binding) []Section {
	var sections []Section
	for _, b := range bindings {
		i := slices.IndexFunc(sections, func(s Section) bool { return s.Heading == b.Heading() })
		if i < 0 {
			i, sections = len(sections), append(sections, Section{Heading: b.Heading()})
		}
		sections[i].Bindings = append(sections[i].Bindings, b)
	}
	return sections
}

// Reference lists the bindings as Markdown, one table for each heading.
func Reference(bindings []Binding) string {
	var out strings.Builder
	for _, section := range Sections(bindings) {
		fmt.Fprintf(&out, "\n## %s\n\n| Keys | Does | Action |\n|---|---|---|\n", section.Heading)
		for _, b := range section.Bindings {
			keys := "palette only"
			if len(b.Keys) > 0 {
				keys = "`" + strings.Join(b.Keys, "` `") + "`"
			}
			fmt.Fprintf(&out, "| %s | %s | `%s` |\n", strings.ReplaceAll(keys, "|", `\|`), b.Help, b.Name)
		}
	}
	return out.String()
}
