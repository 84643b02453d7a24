package cells

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

func TestShortenedTextFitsAndStaysValid(t *testing.T) {
	title := strings.Repeat("a", 39) + "ж界"
	for _, text := range []string{title, "\x1b[1m" + title + "\x1b[m", strings.Repeat("界e\u0301👩‍💻", 20)} {
		for width := -1; width <= 120; width++ {
			room := max(width, 0)
			for name, got := range map[string]string{"Truncate": Truncate(text, width), "TruncateLeft": TruncateLeft(text, width)} {
				if Width(got) > room || Width(got) < min(room-4, Width(text)) || !utf8.ValidString(got) {
					t.Errorf("%s(%q, %d) = %q", name, text, width, got)
				}
			}
			for name, got := range map[string]string{"Fit": Fit(text, width), "Spread": Spread(text, "界 right", width)} {
				if Width(got) != room || !utf8.ValidString(got) {
					t.Errorf("%s(%q, %d) = %q", name, text, width, got)
				}
			}
		}
	}
}

func TestWhichEndIsKept(t *testing.T) {
	for got, want := range map[string]string{
		Truncate("pay/retry.go", 8):       "pay/ret…",
		TruncateLeft("pay/retry.go", 9):   "…retry.go",
		Spread("pay/retry.go", "+41", 10): "pay/r… +41",
		Spread("a", "b", 4):               "a  b",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnOverlayMayCoverHalfACharacter(t *testing.T) {
	for x, want := range []string{"ab界界", " ab 界", "界ab界", "界 ab ", "界界ab", "界界 …", "界界界"} {
		if got := ansi.Strip(Overlay([]string{"界界界"}, []string{"ab"}, x, 0)[0]); got != want {
			t.Errorf("at %d: got %q, want %q", x, got, want)
		}
	}
}

func TestJoinedEmojiAreMeasuredAsTheTerminalDrawsThem(t *testing.T) {
	const heart = "❤️"
	apart := Width(heart)
	MeasureGraphemes(true)
	defer MeasureGraphemes(false)
	if together := Width(heart); apart != 1 || together != 2 {
		t.Errorf("widths are %d and %d, want 1 and 2", apart, together)
	}
}
