// Command gh-grippy is a terminal workbench for code review.
package main

import (
	"os"

	"github.com/gh-grippy/gh-grippy/internal/cli"
	_ "github.com/gh-grippy/gh-grippy/internal/headstart"
	"github.com/gh-grippy/gh-grippy/tui"
)

// version is set by the release build.
var version string

func main() {
	os.Exit(cli.Main(os.Args[1:], cli.Options{Version: version, Workbench: tui.Run, Inbox: tui.Inbox}))
}
