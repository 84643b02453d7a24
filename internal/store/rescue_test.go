package store

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestARescueKeepsWhatCanBeReadAndTheDamagedFile(t *testing.T) {
	const pageSize, findings = 4096, 40
	for name, tc := range map[string]struct {
		spoil       func(file []byte) []byte
		least, most int
	}{
		"a page of findings overwritten": {func(file []byte) []byte {
			at := bytes.Index(file, []byte("the middle one")) / pageSize * pageSize
			clear(file[at : at+pageSize])
			return file
		}, findings - 4, findings - 1},
		"cut short":      {func(file []byte) []byte { return file[:len(file)-pageSize] }, findings / 2, findings},
		"not a database": {func([]byte) []byte { return bytes.Repeat([]byte("junk"), 2000) }, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			s := open(t, dir)
			view := must(s.OpenView(t.Context(), WorktreeView, branch))
			for i := range findings {
				title := map[int]string{findings / 2: "the middle one"}[i]
				save(t, s, view, model.Finding{Wording: model.Wording{Title: title, Body: strings.Repeat("x", 1000)}})
			}
			s.Close()
			if rescued := must(Rescue(t.Context(), dir)); rescued.Damaged != "" {
				t.Fatalf("a sound store was moved to %s", rescued.Damaged)
			}
			spoiled := tc.spoil(must(os.ReadFile(s.Path())))
			must(0, os.WriteFile(s.Path(), spoiled, 0o600))

			rescued := must(Rescue(t.Context(), dir))
			s = open(t, dir)
			must(0, s.Check(t.Context()))
			view = must(s.OpenView(t.Context(), WorktreeView, branch))
			if n := len(must(Get(t.Context(), s, view, (*Tx).Findings))); n != rescued.Findings || n < tc.least || n > tc.most {
				t.Errorf("%d findings are there, want %d to %d; the rescue said %+v", n, tc.least, tc.most, rescued)
			}
			if !bytes.Equal(spoiled, must(os.ReadFile(rescued.Damaged))) {
				t.Error("the damaged file was changed")
			}
		})
	}
}
