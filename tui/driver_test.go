package tui

import (
	"context"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

const shopPatch = `diff --git a/api/handler.js b/api/handler.js
--- a/api/handler.js
+++ b/api/handler.js
@@ -1,3 +1,4 @@
 function handle(order) {
+  debugger;
   return charge(order);
 }
diff --git a/pay/retry.go b/pay/retry.go
--- a/pay/retry.go
+++ b/pay/retry.go
@@ -56,7 +56,8 @@ func (r *Retrier) Do(req *http.Request) error {
 	ctx := req.Context()
 	for attempt := 0; attempt < r.max; attempt++ {
-		resp, err := r.send(req)
+		resp, err := r.send(ctx, req)
+		defer resp.Body.Close()
 		if err != nil {
 			continue
 		}
 		return check(resp)
`

// A driver runs the root model with no terminal, on a real store. It stands in
// for Bubble Tea's loop, so each step returns with the screen settled.
type driver struct {
	t testing.TB
	*root
}

// drive opens a patch, after prepare has had a session of its own on it.
func drive(t testing.TB, patch string, prepare func(*app.Session)) driver {
	t.Helper()
	settings := config.Defaults()
	settings.Model = config.NoModel
	dir := t.TempDir()
	a := app.New(context.Background(), app.Options{Settings: settings, Dir: dir, DataDir: dir, Stdin: strings.NewReader(patch)})
	t.Cleanup(a.Close)
	session, err := a.Open(t.Context(), app.Request{Patch: "-"}, app.Synced)
	if err != nil {
		t.Fatal(err)
	}
	prepare(session)

	d := driver{t, &root{ctx: context.Background(), app: a, theme: theme.New(true, colorprofile.TrueColor)}}
	d.push(session)
	t.Cleanup(func() {
		for len(d.screens) > 0 {
			d.pop()
		}
		if d.err != nil {
			t.Error(d.err)
		}
	})
	d.resize(80, 24)
	d.until(func() bool { return d.top().w.Ready && d.top().w.State.Round().Ended() })
	return d
}

// untouched leaves the review as nobody has seen it.
func untouched(*app.Session) {}

// reviewed adds what a reviewer of shopPatch might have.
func reviewed(t testing.TB) func(*app.Session) {
	return func(s *app.Session) {
		add(t, s, 59, record.Remark{Severity: model.High, Wording: model.Wording{
			Title: "resp is nil when send fails", Body: "`Close` is deferred before `err` is checked, so it **panics**.",
			Suggestion: new("\t\tif err == nil {\n\t\t\tdefer resp.Body.Close()\n\t\t}"),
		}})
		add(t, s, 57, record.Remark{Wording: model.Wording{Body: "Should this wait between tries?"}})
	}
}

func add(t testing.TB, s *app.Session, line int, remark record.Remark) {
	t.Helper()
	if _, _, err := s.Record.Add(t.Context(), record.Place{Path: "pay/retry.go", Line: line}, remark); err != nil {
		t.Fatal(err)
	}
}

func (d driver) until(met func() bool) driver {
	d.t.Helper()
	deadline := time.Now().Add(30 * time.Second)
	for !met() {
		s, late := d.top(), false
		timer := s.w.After(time.Until(deadline), func() { late = true })
		s.w.Wait()
		timer.Stop()
		d.Update(postedMsg{s})
		if late {
			d.t.Fatalf("waited in vain:\n%s", d.screen())
		}
	}
	return d
}

func (d driver) send(msg tea.Msg) driver {
	d.t.Helper()
	d.Update(msg)
	d.until(func() bool { return len(d.top().input) == 0 && !d.top().w.Writing() })
	d.View()
	return d
}

func (d driver) resize(width, height int) driver {
	return d.send(tea.WindowSizeMsg{Width: width, Height: height})
}

// press takes keys as the manual names them, with spaces between.
func (d driver) press(keys string) driver {
	d.t.Helper()
	for name := range strings.FieldsSeq(keys) {
		d.send(keyNamed(name))
	}
	return d
}

// typeAhead presses keys before anything that they began has ended.
func (d driver) typeAhead(keys string) driver {
	for name := range strings.FieldsSeq(keys) {
		d.Update(keyNamed(name))
	}
	return d
}

func keyNamed(name string) tea.KeyPressMsg {
	named := map[string]rune{"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "space": tea.KeySpace, "backspace": tea.KeyBackspace}
	if letter, ok := strings.CutPrefix(name, "ctrl+"); ok {
		return tea.KeyPressMsg{Code: rune(letter[0]), Mod: tea.ModCtrl}
	}
	if code, ok := named[name]; ok {
		return tea.KeyPressMsg{Code: code}
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

func (d driver) click(x, y int) driver {
	mouse := tea.Mouse{X: x, Y: y, Button: tea.MouseLeft}
	return d.send(tea.MouseClickMsg(mouse)).send(tea.MouseReleaseMsg(mouse))
}

func (d driver) paste(text string) driver { return d.send(tea.PasteMsg{Content: text}) }

// screen is the text on it, with the same made-up id for every finding.
func (d driver) screen() string {
	text := ansi.Strip(d.View().Content)
	for _, f := range d.top().w.State.Findings {
		text = strings.ReplaceAll(text, f.ID, strings.Repeat("x", len(f.ID)))
	}
	var out strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}

func (d driver) sees(texts ...string) driver {
	d.t.Helper()
	for _, text := range texts {
		if screen := d.screen(); !strings.Contains(screen, text) {
			d.t.Fatalf("want %q on the screen:\n%s", text, screen)
		}
	}
	return d
}

func (d driver) lacks(text string) driver {
	d.t.Helper()
	if screen := d.screen(); strings.Contains(screen, text) {
		d.t.Fatalf("want no %q on the screen:\n%s", text, screen)
	}
	return d
}

// finding reads from the store the one finding whose headline begins so.
func (d driver) finding(headline string) model.Finding {
	d.t.Helper()
	state, err := d.top().w.Session.Record.State(d.t.Context())
	for _, f := range state.Findings {
		if strings.HasPrefix(f.Headline(), headline) {
			return f
		}
	}
	d.t.Fatalf("no finding %q (%v) in %+v", headline, err, state.Findings)
	return model.Finding{}
}
