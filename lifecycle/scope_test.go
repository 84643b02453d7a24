package lifecycle_test

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestOnlyAChangeToItsOwnFunctionUnsettlesAFinding(t *testing.T) {
	// Each has the finding on "here", and "own" in the same function.
	for path, source := range map[string]string{
		"Pay.java": "public class Pay {\n  void a() {\n    here();\n\n    if (x) {\n      own();\n    }\n  }\n\n  void b() {\n    other();\n  }\n}\n",
		"pay.py":   "class Pay(Base):\n    def a(self):\n        own()\n# a note\n        here()\n\n    def b(self):\n        other()\n",
		"pay.rb":   "module Shop\n  def a\n    here\n    own\n  end\n  def b\n    other\n  end\nend\n",
		"pay.c":    "struct pay *a(void)\n{\n\town();\n#ifdef X\n\there();\n#endif\n}\nint other;\n",
		"pay.rs":   "impl<T> Pay<T> {\r\n    fn a(\r\n        own: T,\r\n    ) {\r\n        here();\r\n    }\r\n    fn other() {}\r\n}\r\n",
	} {
		first := snapshot(nil, tree{path: source})
		f := remark(t, first, path, model.Right, 0, lineOf(t, source, "here"))
		for edited, want := range map[string]model.Status{"own": model.Unverified, "other": model.Persists} {
			got := lifecycle.Classify(tracker(snapshot(nil, tree{path: swap(source, edited, "changed")}), first).Follow(f), 2)
			if got.Status != want {
				t.Errorf("%s with %s edited: got %s (%s), want %s", path, edited, got.Status, got.Evidence, want)
			}
		}
	}
}
