package app

import (
	"fmt"
	"io"
	"os"

	"github.com/gh-grippy/gh-grippy/internal/diff/patch"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
)

// stdinName stands for standard input where a file is expected.
const stdinName = "-"

// OpenInput opens a file that the user named, or stdin for "-". The label is
// for messages.
func OpenInput(stdin io.Reader, name string) (input io.ReadCloser, label string, err error) {
	if name == stdinName {
		return io.NopCloser(stdin), "standard input", nil
	}
	input, err = os.Open(name)
	return input, name, err
}

func (a *App) readPatch(name string) (source.Source, error) {
	input, label, err := OpenInput(a.Stdin, name)
	if err != nil {
		return nil, fmt.Errorf("read the patch: %w", err)
	}
	defer input.Close()
	files, err := patch.Parse(input)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	return source.Patch(model.Change{Files: files}), nil
}
