package source

import (
	"context"
	"errors"
)

// HoldsWord reports whether any file of a tree holds a word. It stops at the first.
func HoldsWord(ctx context.Context, tree Tree, word string) (bool, error) {
	errFound := errors.New("found")
	err := tree.Search(ctx, Pattern{Texts: []string{word}, WholeWords: true}, func(string) error { return errFound })
	if errors.Is(err, errFound) {
		return true, nil
	}
	return false, err
}
