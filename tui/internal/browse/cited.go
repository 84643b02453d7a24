package browse

import (
	"regexp"
	"strconv"
	"sync"

	"github.com/gh-grippy/gh-grippy/model"
)

// citation is a path and a line in a code span, as the model's findings and the
// linters' name another place. A path has a dot or a slash, unlike a host's port.
var citation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("`([^`:\n]*[./][^`:\n]*):([1-9]\\d{0,8})(?:-\\d+)?`")
})

// cited is where the code that the selected finding rests on is now, or else the
// last place that it names.
func (f *feature) cited() (model.Anchor, bool) {
	finding := f.w.Selection().Finding
	if finding == nil {
		return model.Anchor{}, false
	}
	if followed := finding.Cited; followed != nil && followed.Anchor.Line > 0 {
		return followed.Anchor, true
	}
	all := citation().FindAllStringSubmatch(finding.Body, -1)
	if len(all) == 0 {
		return model.Anchor{}, false
	}
	last := all[len(all)-1]
	line, _ := strconv.Atoi(last[2]) // it is a few digits
	return model.Anchor{Path: last[1], Side: model.Right, StartLine: line, Line: line}, true
}

func (f *feature) cites() bool {
	_, found := f.cited()
	return found
}

func (f *feature) needCitation() string {
	if !f.cites() {
		return "Go to moved code, or to a finding that names another place."
	}
	return ""
}

func (f *feature) openCited() {
	at, _ := f.cited()
	f.openFile(at, "", f.trail(at.Path))
}
