package tui

import (
	"fmt"
	"strings"
	"testing"
)

// crowded is a patch in which the built-in checks find so many things.
func crowded(findings int) string {
	const perFile = 10
	var patch strings.Builder
	for file := range findings / perFile {
		fmt.Fprintf(&patch, "--- /dev/null\n+++ b/src/%04d.js\n@@ -0,0 +1,%d @@\n", file, perFile*10)
		for i := range perFile {
			for line := range 9 {
				fmt.Fprintf(&patch, "+step(%d, %d, %d);\n", file, i, line)
			}
			patch.WriteString("+debugger;\n")
		}
	}
	return patch.String()
}

// BenchmarkTriage times keys, each until its frame is composed, in a small
// review and in one a hundred times as large.
func BenchmarkTriage(b *testing.B) {
	for _, size := range []int{20, 2000} {
		d := drive(b, crowded(size), untouched).resize(120, 40)
		if got := len(d.top().w.State.Findings); got != size {
			b.Fatalf("%d findings, want %d", got, size)
		}
		for _, job := range []struct{ name, before, keys, after string }{
			{"down a line", "", "j", ""},
			{"next finding", "", "}", ""},
			{"reject and undo", "g }", "x u", ""},
			{"move in the list", "F *", "j k", "esc"},
			{"reject all and undo", "F", "* x u", "esc"},
		} {
			d.press(job.before)
			b.Run(fmt.Sprintf("%s/%d", job.name, size), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					d.press(job.keys)
				}
			})
			d.press(job.after)
		}
	}
}
