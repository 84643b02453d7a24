package notebook_test

import (
	"runtime"
	"strings"
	"testing"
)

func withSource(source string) string { return `{"cells": [{"source": ` + source + "}]}\n" }

func TestANotebookWithTooManyLinesOfSourceIsRefused(t *testing.T) {
	_, err := show(withSource(`""`), withSource(`"`+strings.Repeat(`\n`, 200_001)+`"`))
	if err == nil || !strings.Contains(err.Error(), "200000 lines") {
		t.Errorf("got %v", err)
	}
}

func TestALineInManyPiecesIsNotCopiedForEach(t *testing.T) {
	const pieces = 20_000
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	shown, err := show(withSource(`""`), withSource("["+strings.Repeat(`"ab",`, pieces)+`"c"]`))
	runtime.ReadMemStats(&after)
	if err != nil || !strings.Contains(shown, strings.Repeat("ab", pieces)+"c") {
		t.Errorf("got %.50q, %v", shown, err)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > 1000*pieces {
		t.Errorf("it allocated %d bytes", used)
	}
}
