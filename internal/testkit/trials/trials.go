// Package trials says how many seeds a random test tries.
package trials

import (
	"os"
	"strconv"
	"testing"
)

const variable = "GRIPPY_TEST_TRIALS"

// Count is the usual number, unless GRIPPY_TEST_TRIALS gives another.
func Count(t testing.TB, usual int) int {
	t.Helper()
	typed := os.Getenv(variable)
	if typed == "" {
		return usual
	}
	count, err := strconv.Atoi(typed)
	if err != nil || count < 1 {
		t.Fatalf("%s is %q, and must be a number above 0", variable, typed)
	}
	return count
}
