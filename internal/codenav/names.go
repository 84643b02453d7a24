package codenav

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// longestLine is the most of a line that is read for names.
const longestLine = 2000

// codeWord matches a string or a comment, which are passed over, or a name with
// the bracket that calls it.
var codeWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"]*"|//.*|# .*|\b([A-Za-z_]\w{2,})(\()?`)
})

// builtIns are so common that a search for them is time lost.
var builtIns = strings.Fields(`for while switch catch return func function sizeof len make append new
	int str string print range list dict set super require None True False NULL String Some Err Error Errorf`)

// UsedNames lists what some lines call, then their types and constants.
func UsedNames(lines []string) []string {
	var called, capitalised []string
	for _, line := range lines {
		for _, match := range codeWord().FindAllStringSubmatch(line[:min(len(line), longestLine)], -1) {
			name := match[1]
			isCall := match[2] != ""
			seen := slices.Contains(called, name) || slices.Contains(capitalised, name)
			if seen || slices.Contains(builtIns, name) {
				continue
			}
			if isCall {
				called = append(called, name)
			} else if strings.ContainsFunc(name, unicode.IsUpper) {
				capitalised = append(capitalised, name)
			}
		}
	}
	return slices.Concat(called, capitalised)
}
