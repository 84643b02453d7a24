package host

import (
	"strings"
	"testing"
)

func FuzzLogEnd(f *testing.F) {
	f.Add("\ufeff2026-01-02T03:04:05.678Z \x1b[31m##[error]failed\r\n" + strings.Repeat("tidying\n", 50))
	f.Add(strings.Repeat("x", 3*maxLogLine) + "\n\x1b]0;never closed")
	f.Fuzz(func(t *testing.T, log string) {
		end, err := LogEnd(strings.NewReader(log))
		lines := strings.Split(end, "\n")
		if err != nil || len(lines) > logEndLines {
			t.Errorf("%d lines, %v", len(lines), err)
		}
		for _, line := range lines {
			if len(line) > maxLogLine {
				t.Errorf("a line has %d bytes", len(line))
			}
		}
	})
}
