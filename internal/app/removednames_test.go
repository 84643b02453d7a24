package app_test

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestARemovedNameIsReportedUntilNoCodeUsesIt(t *testing.T) {
	const (
		rates  = "def legacy_rate(cart):\n    return cart.total * 0.2\n\n\ndef zero():\n    return 0\n"
		caller = "from rates import legacy_rate\n\nprint(legacy_rate(None))\n"
	)
	b := newBranch(t)
	b.Git("checkout", "-q", "main")
	b.Write("rates.py", rates).Write("bill.py", caller).Write("report.py", caller)
	b.Git("add", "*.py")
	b.Git("commit", "-qm", "Bill")
	b.Git("checkout", "-qB", "cart")
	rename := func(path, text string) { b.Write(path, strings.ReplaceAll(text, "legacy_rate", "tax_rate")) }

	rename("rates.py", rates)
	rename("bill.py", caller)
	f := b.wantStatuses(b.sync(), model.New)
	if len(f) != 1 || f[0].Severity != model.Low || !strings.Contains(f[0].Title, "legacy_rate") || !strings.Contains(f[0].Body, "report.py:3") {
		t.Fatalf("got %+v", f)
	}
	b.wantStatuses(b.sync(), model.New)

	// The check is no longer sure, which is not to say that it is mended.
	b.Write("report.py", "from somewhere import legacy_rate\n\nprint(legacy_rate(None))\n")
	b.wantStatuses(b.sync(), model.New)

	rename("report.py", caller)
	b.wantStatuses(b.sync(), model.Addressed)
	b.Write("report.py", caller)
	if again := b.state(b.sync()).Findings; len(again) != 1 || !again[0].Open() {
		t.Errorf("with the old use back, got %+v", again)
	}
}
