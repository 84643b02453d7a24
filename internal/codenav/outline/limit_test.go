package outline

import (
	"strings"
	"testing"
)

func TestAHugeFileIsOutlinedOnlyAtItsStart(t *testing.T) {
	symbols := Parse("min.js", []string{"function first() {}", strings.Repeat(" ", maxScannedBytes), "function last() {}"})
	if len(symbols) != 1 || symbols[0].Name != "first" {
		t.Errorf("got %+v", symbols)
	}
}
