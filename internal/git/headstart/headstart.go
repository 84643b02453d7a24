// Package headstart sets git to work while the program is still starting.
// Import it for its effect.
//
// Chroma and Glamour take over 20 ms to initialise, about as long as git takes
// to list a large change. Go initialises a package as soon as its imports allow,
// and they wait for regexp, so this one comes first for as long as package git
// does not depend on that. A test holds it so; otherwise only speed is lost.
package headstart

import (
	"os"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/git"
)

// The guess is made only for the workbench on the working tree or a range.
func init() {
	args := slices.DeleteFunc(slices.Clone(os.Args[1:]), func(arg string) bool { return arg == "--no-model" })
	switch {
	case len(args) == 0:
		git.Anticipate(".", "")
	case len(args) == 1 && strings.Contains(args[0], "..") && !strings.HasPrefix(args[0], "-") && !strings.Contains(args[0], "://"):
		git.Anticipate(".", args[0])
	}
}
