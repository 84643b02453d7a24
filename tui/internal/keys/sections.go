package keys

import "slices"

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
			i = len(sections)
			sections = append(sections, Section{Heading: b.Heading()})
		}
		sections[i].Bindings = append(sections[i].Bindings, b)
	}
	return sections
}
