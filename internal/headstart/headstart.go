// Package headstart puts the program's start-up time to use. Import it for its
// effect.
//
// Chroma and Glamour take over 20 ms to initialise. Go initialises a package as
// soon as its imports allow, and they wait for regexp, so this one comes first
// for as long as it does not depend on that. A test holds it so; otherwise only
// speed is lost.
package headstart

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/git"
)

func init() {
	deferCollection()
	// Starting a process holds one of the scheduler's slots until it has begun.
	if runtime.GOMAXPROCS(0) < 4 && os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(4)
	}
	if spec, likely := guessTarget(os.Args[1:]); likely {
		git.Prefetch(".", spec)
	}
}

// deferCollection keeps the garbage collector away from start-up, which makes
// little garbage. Importing runtime/debug would put this package after Chroma,
// so it raises the heap's goal with a block that is never touched.
func deferCollection() {
	ballast := make([]byte, 16<<20)
	time.AfterFunc(100*time.Millisecond, func() { runtime.KeepAlive(ballast) })
}

// guessTarget recognises the workbench on the working tree or on a range.
func guessTarget(args []string) (spec string, likely bool) {
	args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--no-model" })
	if len(args) != 1 {
		return "", len(args) == 0
	}
	return args[0], strings.Contains(args[0], "..") && !strings.HasPrefix(args[0], "-") && !strings.Contains(args[0], "://")
}
