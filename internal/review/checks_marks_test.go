package review

import "testing"

func TestChecksSeeThroughMarksAndKnowExamples(t *testing.T) {
	for _, tc := range []struct {
		rule, line string
		want       bool
	}{
		{"conflict-marker", "<<<<<<<<< Temporary merge branch 1", true},
		{"conflict-marker", ">>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>> feature\r", true},
		{"conflict-marker", "\ufeff<<<<<<< HEAD", true},
		{"conflict-marker", ">>>>>>>>>>>>>>>>>>>>", false},
		{"conflict-marker", ">>>>>>>>>> Results <<<<<<<<<<", false},
		{"debugger", "\ufeffbreakpoint()", true},
		{"token", "key = AKIAIOSFODNN7EXAMPLE", false},
		{"token", "keys = AKIAIOSFODNN7EXAMPLE, AKIA" + "IOSFODNN7QZ3K2LM", true},
	} {
		if got := Flags(tc.rule, "a.py", []string{tc.line}); got != tc.want {
			t.Errorf("%s on %q = %v, want %v", tc.rule, tc.line, got, tc.want)
		}
	}
}
