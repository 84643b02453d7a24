package tui

import (
	"context"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

const (
	sendBefore = "package pay\n\nfunc send(req Request) error {\n\treturn legacyPost(req)\n}\n\nfunc legacyPost(req Request) error { return nil }\n"
	sendAfter  = "package pay\n\nfunc send(tries int, req Request) error {\n\treturn deliver(req)\n}\n"
	chargeCode = "package pay\n\nfunc charge(req Request) {\n\taudit(send(req))\n}\n"
	refundCode = "package pay\n\nimport \"fmt\"\n\ntype Card struct{}\n\nfunc (Card) undo() int { return 1 }\nfunc (Cash) undo() int { return 2 }\n\n" +
		"func refund(c Card) {\n\tfmt.Println(c.undo())\n}\n"
	auditCode = "package pay\n\n// audit keeps \x1b[31mevery outcome.\nfunc audit(err error) {\n\tledger.Append(err)\n}\n\nfunc deliver(req Request) error { return nil }\n"
)

// driveShop reviews a commit that changes send, while another branch is checked out.
func driveShop(t *testing.T) driver {
	repo := gitrepo.New(t).Write("pay/send.go", sendBefore).Write("pay/charge.go", chargeCode).Write("pay/audit.go", auditCode)
	repo.Write("pay/refund.go", refundCode).Commit("Start")
	repo.Branch("retry").Write("pay/send.go", sendAfter).Commit("Retry")
	repo.Git("checkout", "-q", "main")
	repo.Write("pay/charge.go", "package pay\n")

	settings := config.Defaults()
	settings.Model = config.NoModel
	a := app.New(context.Background(), app.Options{Settings: settings, Dir: repo.Dir, DataDir: t.TempDir()})
	t.Cleanup(a.Close)
	session, err := a.Open(t.Context(), app.Request{Target: "main..retry"}, app.Listed)
	if err != nil {
		t.Fatal(err)
	}
	d := driver{t, &root{ctx: context.Background(), app: a, theme: theme.New(true, colorprofile.TrueColor)}}
	d.push(session)
	t.Cleanup(d.pop)
	return d.resize(100, 30).awaits("↳ 1 use outside this change")
}

func (d driver) awaits(texts ...string) driver {
	d.t.Helper()
	for _, text := range texts {
		d.until(func() bool { return strings.Contains(d.screen(), text) })
	}
	return d
}

// clickOn clicks the first cell of the last text on the screen that is like it.
func (d driver) clickOn(text string) driver {
	d.t.Helper()
	screen := d.sees(text).screen()
	above := strings.Split(screen[:strings.LastIndex(screen, text)], "\n")
	return d.click(len([]rune(above[len(above)-1])), len(above)-1)
}

func (d driver) isAt(where string) driver {
	d.t.Helper()
	if got := d.top().w.Selection().Anchor.Where(); got != where {
		d.t.Fatalf("the cursor is at %s, not %s:\n%s", got, where, d.screen())
	}
	return d
}

func TestLookingUpGoesOnFromFileToFileAndBack(t *testing.T) {
	d := driveShop(t).clickOn("tries").isAt("pay/send.go:3")
	d.press("*").awaits("send · 1 use, 1 outside this change", "func charge(").sees("by name", "not changed").isAt("pay/charge.go:4")
	d.press("enter").awaits("func charge(").sees("Diff › send", "not part of this change")

	d.clickOn("audit(").awaits("audit · 1 use", "ledger.Append").isAt("pay/audit.go:4")
	if strings.Contains(d.View().Content, "\x1b[31mevery") {
		t.Error("a file's escape sequence reached the terminal")
	}
	d.press("tab").awaits("send · 1 use").press("h").awaits("audit · 1 use")
	d.press("enter").awaits("ledger.Append").press("j").isAt("pay/audit.go:5").sees("Diff › send › audit")

	d.press("esc").isAt("pay/audit.go:4").press("esc").isAt("pay/charge.go:4").sees("Diff › send")
	d.press("q").isAt("pay/send.go:3").lacks("Diff ›")
}

func TestANameOnADeletedLineIsLookedUpInTheBase(t *testing.T) {
	d := driveShop(t).clickOn("return legacyPost").lacks("by name").clickOn("legacyPost(req)")
	d.awaits("legacyPost · 1 use").sees("in the base").isAt("pay/send.go:7")
	if side := d.top().w.Selection().Anchor.Side; side != model.Left {
		t.Errorf("its definition is on the %s side", side)
	}
}

func TestALookupPassesOverALibrarysNamesAndPutsNamesakesLast(t *testing.T) {
	d := driveShop(t).press("ctrl+o").awaits("Open a file").paste("refund").press("enter").awaits("Diff › refund.go", "func refund(")
	d.press("G k *").awaits("undo · 1 use", "namesake").isAt("pay/refund.go:7")
	d.press("j").isAt("pay/refund.go:11").press("j").isAt("pay/refund.go:8")
}

func TestACallerThatWasMissedTakesAComment(t *testing.T) {
	d := driveShop(t).clickOn("tries").press("*").awaits("not changed")
	d.press("c").paste("This caller was missed.").press("ctrl+s").awaits("func charge(", "This caller was missed.")
	if f := d.finding("This caller"); f.Anchor.Where() != "pay/charge.go:4" || f.Placement != model.OffDiff {
		t.Errorf("it is %s at %s", f.Placement, f.Anchor.Where())
	}
	d.press("Q G").awaits("audit(send(req))", "This caller was missed.")
}

func TestAnyFileOpensByNameOrByWhatItSays(t *testing.T) {
	d := driveShop(t)
	d.press("ctrl+o").awaits("Open a file").paste("aud").press("enter").awaits("ledger.Append").isAt("pay/audit.go:1")
	d.press("/").paste("deliver").press("enter").isAt("pay/audit.go:8").press("esc")
	d.press("ctrl+g").paste("outcome").press("enter").awaits("outcome · 1 line").isAt("pay/audit.go:3").press("esc")
	d.press("@").awaits("signature changed, 1 outside").paste("legacy").press("enter").isAt("pay/send.go:7")
}

func TestInAPatchALookupSaysThatItIsPartial(t *testing.T) {
	drive(t, shopPatch, untouched).resize(100, 40).clickOn("return charge").press("*").awaits("charge · no definition", "partial")
}

func TestACommentOnTheWholeChangeShowsAboveTheFirstFile(t *testing.T) {
	d := drive(t, shopPatch, func(s *app.Session) {
		remark := record.Remark{Wording: model.Wording{Body: "This needs a changelog."}}
		if _, _, err := s.Record.Add(t.Context(), record.Place{}, remark); err != nil {
			t.Fatal(err)
		}
	})
	d.sees("whole change").clickOn("This needs").press("e").paste(" Please.").press("ctrl+s")
	if f := d.finding("This needs"); f.Placement != model.WholeChange || !strings.Contains(f.Body, "Please.") {
		t.Errorf("after an edit it is %+v", f)
	}
}
