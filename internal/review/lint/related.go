package lint

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// maxRelated is how many other places a finding lists.
const maxRelated = 10

// A related place helps to explain a result, such as where its input came from.
type related struct {
	id      *int
	path    string
	line    int
	extent  *extent
	message string
}

// embeddedLink is SARIF's link to one of a result's places, as in "[input](1)".
var embeddedLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[((?:\\.|[^\\\[\]])*)\]\((\d+)\)`) })

// withoutLinks leaves the words of a message's embedded links, and gives them
// to the places that have none of their own.
func withoutLinks(message string, places []related) (string, []related) {
	places = slices.Clone(places)
	message = embeddedLink().ReplaceAllStringFunc(message, func(link string) string {
		parts := embeddedLink().FindStringSubmatch(link)
		i := slices.IndexFunc(places, func(p related) bool { return p.id != nil && strconv.Itoa(*p.id) == parts[2] })
		if i < 0 {
			return link // code, such as handlers[name](1)
		}
		words := strings.NewReplacer(`\[`, "[", `\]`, "]", `\\`, `\`).Replace(parts[1])
		places[i].message = cmp.Or(places[i].message, words)
		return words
	})
	return message, places
}

// nameRelated gives the places the project's paths. Of a file elsewhere only the
// name is kept, since its folders describe the machine that the tool ran on.
func nameRelated(places []related, located map[string]string, read func(string) *source, columns unit) []related {
	places = slices.Clone(places)
	for i, p := range places {
		name, known := located[p.path]
		places[i].path = cmp.Or(name, path.Base(cleanPath(p.path)))
		if known && p.line == 0 && p.extent != nil {
			at, _ := read(name).region(*p.extent, columns)
			places[i].line = at.startLine
		}
	}
	return places
}

func describeRelated(places []related) string {
	var items []string
	for _, p := range places[:min(len(places), maxRelated)] {
		where := safetext.CodeSpan(strings.TrimSuffix(fmt.Sprintf("%s:%d", p.path, p.line), ":0"))
		words := safetext.Shorten(strings.Join(strings.Fields(p.message), " "), maxTitleBytes)
		items = append(items, strings.TrimSpace("- "+where+" "+words))
	}
	if more := len(places) - maxRelated; more > 0 {
		items = append(items, fmt.Sprintf("- and %d more", more))
	}
	return strings.Join(items, "\n")
}
