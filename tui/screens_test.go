package tui

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/testkit/golden"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
)

// views are the keys that lead to each view from the top of the diff.
var views = []struct{ name, keys string }{
	{"cards", "} x } }"},
	{"editor", "} } } e"},
	{"preview", "} } } e ctrl+p"},
	{"draft", "} } c W h y ? esc }"},
	{"reason", "} X"},
	{"findings", "F"},
	{"pending", "p"},
	{"brief", "B"},
	{"palette", ": r e j"},
	{"help", "?"},
	{"help-in-a-pane", "p ?"},
}

func TestGoldenScreens(t *testing.T) {
	for _, view := range views {
		t.Run(view.name, func(t *testing.T) {
			d := drive(t, shopPatch, reviewed(t)).press(view.keys)
			golden.Check(t, "testdata/"+view.name+".txt", d.screen()+"\n"+d.resize(132, 36).screen()+"\n"+d.resize(40, 20).screen())
		})
	}
}

func TestANarrowWindowKeepsWhatMatters(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).resize(40, 12).sees("patch", "PROVISIONAL", "pending 2")
	d.press("F").sees("resp is nil when", "Debugger statement")
	d.press("4").sees("4 proposed").press("esc")
	d.press("B").sees("Should this wait").press("esc")
	d.press("p ?").sees("reply, resolve", "or badge")
}

func TestTheFooterOffersWrappingWhileAChangeIsCutOff(t *testing.T) {
	d := drive(t, shopPatch, untouched).resize(132, 36).lacks("w wrap").sees("j down").press("j").lacks("j down")
	d.resize(80, 24).lacks("w wrap")
	long := strings.ReplaceAll(shopPatch, "r.send(ctx, req)", "r.send(ctx, req"+strings.Repeat(", more", 10)+")")
	drive(t, long, untouched).sees("w wrap", "c comment", "space viewed", "} next").press("w").lacks("w wrap")
}

func TestViewingTheLastFileSaysSo(t *testing.T) {
	drive(t, shopPatch, untouched).press("space").lacks("Every file").press("space").sees("Every file is viewed.")
}

func TestHelpOpensWithWhatAReviewNeeds(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).press("?")
	d.sees("move down, up", "comment on this line", "accept, edit, reject", "to a coding agent", "quit;", "Every key follows")
}

func TestHelpGivesEachKeyOfAPaneOneMeaning(t *testing.T) {
	d := drive(t, shopPatch, reviewed(t)).resize(240, 70).press("F ?").sees("scroll its text up", "mark all that are listed")
	d.lacks("ask the model about").lacks("the definition and uses").lacks("fold or unfold the finding")
}

func TestALongPathKeepsItsFileNameInThePicker(t *testing.T) {
	patch := strings.ReplaceAll(shopPatch, "pay/", strings.Repeat("nested/", 12))
	drive(t, patch, untouched).resize(40, 12).press("ctrl+p").sees("nested/retry.go +2 −1")
}

func TestEveryViewFitsAnyWindow(t *testing.T) {
	sizes := [][2]int{{0, 0}, {1, 1}, {200, 2}, {3, 50}, {24, 8}, {25, 9}, {31, 11}, {47, 14}, {79, 23}, {240, 70}}
	for _, view := range views {
		t.Run(view.name, func(t *testing.T) {
			d := drive(t, shopPatch, reviewed(t)).press(view.keys)
			for _, size := range sizes {
				d.resize(size[0], size[1]).send(tea.MouseWheelMsg{X: size[0] / 2, Y: size[1] / 2, Button: tea.MouseWheelDown}).fits()
			}
		})
	}
}

func (d driver) fits() {
	d.t.Helper()
	rows := d.top().view(d.width, d.height)
	if len(rows) != d.height {
		d.t.Fatalf("%d rows in a window of %d:\n%s", len(rows), d.height, d.screen())
	}
	for y, row := range rows {
		if cells.Width(row) != d.width || !utf8.ValidString(row) {
			d.t.Fatalf("row %d takes %d cells of %d: %q", y, cells.Width(row), d.width, ansi.Strip(row))
		}
	}
}

func TestAWideTitleIsShortenedByCells(t *testing.T) {
	d := drive(t, shopPatch, func(s *app.Session) {
		add(t, s, 59, record.Remark{Wording: model.Wording{Title: strings.Repeat("a", 39) + "ж界", Body: "界👩‍👩‍👧 e\u0301\t界"}})
	}).press("} }")
	for _, keys := range []string{"", "enter", "F"} { // on its card, folded, and in the list
		d.press(keys)
		for width := 20; width <= 120; width++ {
			d.resize(width, 16).fits()
		}
	}
}

func TestControlCharactersAreShownAndNeverSent(t *testing.T) {
	const hostile = "a\x1b[2Jb\x07c\rd\u202ee\x1b]0;title\x07"
	d := drive(t, shopPatch, func(s *app.Session) {
		add(t, s, 59, record.Remark{Wording: model.Wording{Title: hostile, Body: hostile + " &#27;[8m `&#27;[8m`", Suggestion: new(hostile)}})
	}).resize(120, 40)
	for _, keys := range []string{"} }", "e", "ctrl+p", "esc F", "X", "esc esc x u"} {
		d.press(keys).sees("a␛[2Jb␇c␍d<U+202E>e")
		rest := d.View().Content
		for rest != "" {
			sequence, _, n, _ := ansi.DecodeSequence(rest, ansi.NormalState, nil)
			rest = rest[n:]
			isStyle := ansi.HasCsiPrefix(sequence) && strings.HasSuffix(sequence, "m") && sequence != "\x1b[8m"
			obeyed := func(r rune) bool { return r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) }
			if !isStyle && strings.ContainsFunc(sequence, obeyed) {
				t.Fatalf("after %q the terminal is sent %q", keys, sequence)
			}
		}
	}
}

func TestScrollingReachesTheEndOfALongCommentOnTheLastLine(t *testing.T) {
	var body strings.Builder
	for i := range 30 {
		fmt.Fprintf(&body, "remark %d.\n", i+1)
	}
	d := drive(t, shopPatch, func(s *app.Session) { add(t, s, 63, record.Remark{Wording: model.Wording{Body: body.String()}}) })
	d.press("} }").sees("remark 1.").lacks("remark 30.")
	d.press(strings.Repeat("j ", 30)).sees("remark 30.")
	d.press("F J J J J J J J J J").sees("remark 30.")
}
