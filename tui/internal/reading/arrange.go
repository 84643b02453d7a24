package reading

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/readorder"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/filetree"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// orderedFrom is the number of files from which reading order is the default.
const orderedFrom = 10

// Whether arrange spares the file that is being read from the filter.
const keepCurrent, onlyMatching = true, false

var kindNames = map[readorder.Kind]string{
	readorder.Source: "source", readorder.Test: "tests", readorder.Config: "configuration",
	readorder.Docs: "docs", readorder.Generated: "generated",
}

// firstOrder goes by the files' names alone. It is none if the first screen
// would then have to wait for a file that loads late.
func firstOrder(files []model.File) readorder.Order {
	const firstToLoad = 32
	order := readorder.Sort(files, nil)
	opens := func(f model.File) bool { return f.Path == order.Paths[0] }
	if slices.IndexFunc(files, opens) >= firstToLoad {
		order.Paths = nil
	}
	return order
}

// arrange lists a page's files, in the tree and the diff, by the order and the filter.
func (r *Reader) arrange(p *page, spareCurrent bool) {
	current := p.diff.Cursor().File
	p.shown = nil
	var groups []filetree.Group
	for _, i := range p.sorted(r.inOrder) {
		spared := spareCurrent && i == current
		if !spared && !r.filter.keeps(p, i) {
			continue
		}
		name := ""
		if r.inOrder && p.order.Paths != nil {
			name = kindNames[p.order.Kinds[p.files[i].Path]]
		}
		if len(groups) == 0 || groups[len(groups)-1].Name != name {
			groups = append(groups, filetree.Group{Name: name})
		}
		last := &groups[len(groups)-1]
		last.Files = append(last.Files, i)
		p.shown = append(p.shown, i)
	}
	p.tree.Arrange(groups)
	p.diff.Arrange(p.shown)
}

// sorted lists the indexes of the files, in reading order or by path.
func (p *page) sorted(inOrder bool) []int {
	indexes := make([]int, len(p.files))
	for i := range indexes {
		indexes[i] = i
	}
	if inOrder {
		rank := make(map[string]int, len(p.files))
		for i, path := range p.order.Paths {
			rank[path] = i
		}
		slices.SortStableFunc(indexes, func(a, b int) int { return rank[p.files[a].Path] - rank[p.files[b].Path] })
	}
	return indexes
}

// toggleOrder is remembered for the changes that are in reading order by default.
func (r *Reader) toggleOrder() {
	r.inOrder = !r.inOrder
	r.arrange(r.page, keepCurrent)
	if r.inOrder {
		r.w.Notify("Files are in reading order.")
	} else {
		r.w.Notify("Files are in the order of their paths.")
	}
	if len(r.whole.files) >= orderedFrom {
		r.toggleLayout(&r.layout.ByPath)
	}
}

// A filter leaves files out by one of its fields. The zero filter keeps all.
type filter struct {
	kind     readorder.Kind
	path     string
	unviewed bool
	named    *app.Paths // those after "--" on the command line
}

func (f filter) keeps(p *page, index int) bool {
	path := p.files[index].Path
	switch {
	case f.named != nil:
		return f.named.HasFile(p.files[index])
	case f.unviewed:
		return !p.tree.Entries[index].Viewed
	case f.kind != "":
		return p.order.Kinds[path] == f.kind
	case strings.ContainsAny(f.path, "*?{"):
		return doublestar.MatchUnvalidated("**/"+strings.ToLower(f.path), strings.ToLower(path))
	}
	return strings.Contains(strings.ToLower(path), strings.ToLower(f.path))
}

func (f filter) count(p *page) int {
	count := 0
	for i := range p.files {
		if f.keeps(p, i) {
			count++
		}
	}
	return count
}

func (f filter) String() string {
	switch {
	case f.named != nil:
		return "files in " + f.named.String()
	case f.unviewed:
		return "unviewed files"
	case f.kind != "":
		return kindNames[f.kind]
	case f.path != "":
		return "paths with “" + f.path + "”"
	}
	return "all files"
}

func (r *Reader) chooseFilter() {
	filters := []filter{{}, {unviewed: true}}
	for _, kind := range readorder.Kinds() {
		if byKind := (filter{kind: kind}); byKind.count(r.page) > 0 {
			filters = append(filters, byKind)
		}
	}
	var choices []widget.Choice
	for _, f := range filters {
		choices = append(choices, widget.Choice{Label: f.String(), Detail: strconv.Itoa(f.count(r.page))})
	}
	choices = append(choices, widget.Choice{Label: "by path…"})
	widget.Pick(r.w, "Show only", choices, func(index int) {
		if index < len(filters) {
			r.setFilter(filters[index])
			return
		}
		widget.Prompt(r.w, "Part of a path, or a pattern such as *.go", r.filter.path, func(typed string) {
			r.setFilter(filter{path: strings.TrimPrefix(strings.TrimSpace(typed), "./")})
		})
	})
}

func (r *Reader) setFilter(f filter) {
	if f != (filter{}) && f.count(r.page) == 0 {
		r.w.Warn(fmt.Sprintf("There are no %s here.", f))
		return
	}
	r.filter = f
	r.arrange(r.page, onlyMatching)
	if f == (filter{}) {
		r.w.Withdraw("filter")
	} else {
		// Urgent, since nothing else says that files are hidden.
		r.w.Offer(ui.Offer{ID: "filter", Text: fmt.Sprintf("Showing only %s.", f), Action: "filter", Label: "change", Urgent: true})
	}
}
