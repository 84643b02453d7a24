package lifecycle_test

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestASuggestionAppliedToTheLetterIsAddressed(t *testing.T) {
	const code = "func Pay(o Order) error {\n\ttotal := sum(o)\n\tcharge(total)\n\tlog(total)\n\tnotify(o.User)\n\treturn nil\n}\n"
	const checked = "\tif err := charge(total); err != nil {\n\t\treturn err\n\t}"
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(code) }
	for name, tc := range map[string]struct {
		last       int
		suggestion string
		pushed     string
		applied    bool
	}{
		"one line":               {3, "\tcharge(total, o)", with("charge(total)", "charge(total, o)"), true},
		"and its neighbour too":  {3, "\tcharge(total, o)", with("charge(total)", "charge(total, o)", "log(total)", "log(total, o)"), true},
		"more lines":             {3, checked, with("\tcharge(total)", checked), true},
		"wholly other words":     {3, "\tbill.Send()\n\tbill.Wait()", with("\tcharge(total)", "\tbill.Send()\n\tbill.Wait()"), true},
		"a line added":           {3, "\tcharge(total)\n\tflush()", with("\tlog(", "\tflush()\n\tlog("), true},
		"a removal":              {3, "", with("\tcharge(total)\n", ""), true},
		"one of two removed":     {4, "\tcharge(total)", with("\tlog(total)\n", ""), true},
		"indentation":            {3, "\t\tcharge(total)", with("\tcharge", "\t\tcharge"), true},
		"with CRLF":              {3, "\tcharge(total, o)\r\n", with("charge(total)", "charge(total, o)"), true},
		"not to the letter":      {3, "\tcharge(total, o)", with("charge(total)", "charge(total, nil)"), false},
		"beside the old line":    {3, "\tcharge(total, o)", with("\tcharge(total)", "\tcharge(total)\n\tcharge(total, o)"), false},
		"above the old line":     {3, "\tcharge(total, o)", with("\tcharge(total)", "\tcharge(total, o)\n\tcharge(total)"), false},
		"in part":                {3, checked, with("\tcharge(total)", "\tif err := charge(total); err != nil {\n\t}"), false},
		"neither of two removed": {4, "\tcharge(total)", with("return nil", "return done()"), false},
		"another line removed":   {3, "", with("\tlog(total)\n", ""), false},
		"somewhere else":         {3, "\tcharge(total, o)", code + "\nfunc Other() {\n\tcharge(total, o)\n}\n", false},
	} {
		t.Run(name, func(t *testing.T) {
			first := snapshot(tree{}, tree{"pay.go": code})
			second := snapshot(tree{}, tree{"pay.go": tc.pushed})
			third := snapshot(tree{}, tree{"pay.go": code, "other.go": "package other\n"})
			push := func(f model.Finding, to lifecycle.Snapshot, round int) model.Finding {
				into := tracker(to, first, second)
				return lifecycle.Classify(into.CheckSuggestion(into.Follow(f), tc.suggestion), round)
			}
			f := push(remark(t, first, "pay.go", model.Right, 3, tc.last), second, 2)
			if (f.Status == model.Addressed) != tc.applied {
				t.Errorf("after the push it is %s: %s", f.Status, f.Evidence)
			}
			if again := push(f, second, 2); again.Status != f.Status {
				t.Errorf("a second sync makes it %s", again.Status)
			}
			if undone := push(f, third, 3); undone.Status.Closed() {
				t.Errorf("with the old code back it is %s: %s", undone.Status, undone.Evidence)
			}
		})
	}
}
