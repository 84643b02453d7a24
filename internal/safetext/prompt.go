package safetext

import (
	"regexp"
	"strings"
	"sync"
)

var mention = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@+[^\s@]`) })

// AgentPrompt keeps a coding agent from attaching the files that text names.
// Claude Code sends the file of any @path to its model unasked, even from
// within a fence, but not that of \@path.
func AgentPrompt(text string) string {
	return mention().ReplaceAllStringFunc(text, func(found string) string { return strings.ReplaceAll(found, "@", `\@`) })
}
