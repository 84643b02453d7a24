package tui

import (
	"os"
	"runtime/debug"
	"time"
)

const (
	// firstScreenBy is about how long opening takes on an idle machine.
	firstScreenBy = 60 * time.Millisecond
	// steadyGrowth is the percentage by which the heap grows between
	// collections. Most of it is the diff, which is never garbage.
	steadyGrowth = 35
)

// paceCollector keeps the garbage collector out of the way of the first screen,
// and then keeps the heap close to what is in use. GOGC overrides it.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(-1)
		time.AfterFunc(firstScreenBy, func() { debug.SetGCPercent(steadyGrowth) })
	}
}
