package readorder

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// An Order is a change's files as they are best read.
type Order struct {
	// Paths holds every file once, grouped as Kinds lists them.
	Paths []string
	Kinds map[string]Kind
}

// Sort puts source first, a definition before its users, then tests in their
// subjects' order, then the other kinds. Files that are only listed are sorted
// by their paths alone, at once. generated may be nil.
func Sort(files []model.File, generated func(model.File) bool) Order {
	order := Order{Paths: make([]string, 0, len(files)), Kinds: make(map[string]Kind, len(files))}
	groups := map[Kind][]model.File{}
	for _, file := range files {
		kind := KindOf(file.Path)
		if generated != nil && generated(file) {
			kind = Generated
		}
		order.Kinds[file.Path] = kind
		groups[kind] = append(groups[kind], file)
	}
	names := definedIn(groups[Source])
	groups[Source] = definitionsFirst(groups[Source], names)
	sortBySubject(groups[Test], groups[Source], names)
	for _, kind := range Kinds() {
		for _, file := range groups[kind] {
			order.Paths = append(order.Paths, file.Path)
		}
	}
	return order
}

// definitionsFirst keeps the files' order, but for putting those that a file
// uses above it. Of two that use each other, the more used comes first.
func definitionsFirst(files []model.File, names definitions) []model.File {
	place := map[string]int{}
	uses := map[string]map[string]int{}
	for i, file := range files {
		place[file.Path] = i
		uses[file.Path] = names.usedBy(file)
	}
	sorted := make([]model.File, 0, len(files))
	visited := map[string]bool{}
	var visit func(file string)
	visit = func(file string) {
		if visited[file] {
			return
		}
		visited[file] = true
		byPlace := func(a, b string) int { return place[a] - place[b] }
		for _, used := range slices.SortedFunc(maps.Keys(uses[file]), byPlace) {
			if uses[file][used] > uses[used][file] {
				visit(used)
			}
		}
		sorted = append(sorted, files[place[file]])
	}
	for _, file := range files {
		visit(file.Path)
	}
	return sorted
}

// sortBySubject finds a test's subject by its name, beside it or else anywhere,
// and failing that takes the file that it uses most.
func sortBySubject(tests, sources []model.File, names definitions) {
	place := map[string]int{}
	byStem := map[string]int{}
	for i, file := range slices.Backward(sources) {
		place[file.Path] = i
		byStem[stemOf(file.Path)] = i
		byStem[path.Dir(file.Path)+"/"+stemOf(file.Path)] = i
	}
	subjectPlace := func(test model.File) int {
		subject := subjectOf(test.Path)
		for _, stem := range []string{path.Dir(test.Path) + "/" + subject, subject} {
			if at, found := byStem[stem]; found {
				return at
			}
		}
		uses := names.usedBy(test)
		if len(uses) == 0 {
			return len(sources)
		}
		return place[slices.MaxFunc(slices.Collect(maps.Keys(uses)), func(a, b string) int {
			return cmp.Or(uses[a]-uses[b], place[b]-place[a])
		})]
	}
	rank := map[string]int{}
	for _, test := range tests {
		rank[test.Path] = subjectPlace(test)
	}
	slices.SortStableFunc(tests, func(a, b model.File) int { return rank[a.Path] - rank[b.Path] })
}
