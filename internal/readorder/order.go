package readorder

import (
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
	order := Order{Kinds: make(map[string]Kind, len(files))}
	groups := map[Kind][]model.File{}
	for _, file := range files {
		kind := KindOf(file.Path)
		if generated != nil && generated(file) {
			kind = Generated
		}
		order.Kinds[file.Path] = kind
		groups[kind] = append(groups[kind], file)
	}
	order.Paths = slices.Grow(order.Paths, len(files))
	for _, kind := range Kinds() {
		for _, file := range groups[kind] {
			order.Paths = append(order.Paths, file.Path)
		}
	}
	return order
}
