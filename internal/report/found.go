package report

import "github.com/gh-grippy/gh-grippy/internal/codenav"

// Found is what find prints.
type Found struct {
	Definitions []CodeLine `json:"definitions"`
	Uses        []Use      `json:"uses"`
	// Partial is set when files were out of reach, or there are more uses.
	Partial bool `json:"partial"`
}

// A CodeLine is one line of a file.
type CodeLine struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// A Use is a line that uses a name.
type Use struct {
	CodeLine
	Changed bool `json:"changed"`
}

// NewFound reports a name's definitions and uses.
func NewFound(found codenav.Result) Found {
	return Found{
		Definitions: each(found.Definitions, func(d codenav.Definition) CodeLine { return CodeLine{d.Path, d.Line, d.Text} }),
		Uses:        each(found.Uses, func(u codenav.Use) Use { return Use{CodeLine{u.Path, u.Line, u.Text}, u.Changed} }),
		Partial:     found.Partial || found.More,
	}
}
