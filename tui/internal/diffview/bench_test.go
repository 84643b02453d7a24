package diffview

import (
	"fmt"
	"testing"
)

// BenchmarkKey is one key and one frame. It should not grow with the change.
func BenchmarkKey(b *testing.B) {
	changed := make([]int, 50)
	for i := range changed {
		changed[i] = 4 * (i + 1)
	}
	e := numbered("a.go", 200, changed...)
	for _, files := range []int{10, 10_000} {
		b.Run(fmt.Sprint(files*100, "-lines"), func(b *testing.B) {
			edits := make([]edit, files)
			for i := range edits {
				edits[i] = e
			}
			v, f := listed(120, 47, edits...), e.file()
			for i := range edits {
				v.SetFile(i, f)
			}
			b.ReportAllocs()
			for step := 0; b.Loop(); step++ {
				v.Move(1)
				if step%2000 == 0 {
					v.Top()
				}
				v.Rows()
			}
		})
	}
}
