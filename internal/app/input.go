package app

import (
	"io"
	"os"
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
