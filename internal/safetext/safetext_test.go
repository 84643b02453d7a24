package safetext

import (
	"io"
	"strings"
	"testing"
)

func TestControlCharactersAreShownNotObeyed(t *testing.T) {
	for name, tc := range map[string]struct{ text, line, block string }{
		"plain":           {"say ж界 👩‍👩‍👧", "say ж界 👩‍👩‍👧", "say ж界 👩‍👩‍👧"},
		"clear screen":    {"a\x1b[2Jb\a", "a␛[2Jb␇", "a␛[2Jb␇"},
		"bare return":     {"safe\revil", "safe␍evil", "safe␍evil"},
		"line ends, tabs": {"a\r\n\tb", "a␍␊␉b", "a\n\tb"},
		"C1 and bidi":     {"\u009b\u202e", "<U+009B><U+202E>", "<U+009B><U+202E>"},
		"invalid UTF-8":   {"caf\xe9\x9b", "caf\ufffd\ufffd", "caf\ufffd\ufffd"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := Line(tc.text); got != tc.line {
				t.Errorf("Line = %q, want %q", got, tc.line)
			}
			if got := Block(tc.text); got != tc.block {
				t.Errorf("Block = %q, want %q", got, tc.block)
			}
		})
	}
}

func TestDecodeFollowsTheByteOrderMark(t *testing.T) {
	for saved, want := range map[string]string{
		"\xef\xbb\xbfhi":     "hi",
		"\xff\xfeh\x00i\x00": "hi",
		"\xfe\xff\x00h\x00i": "hi",
		"caf\xe9":            "caf\xe9",
	} {
		got, err := io.ReadAll(Decode(strings.NewReader(saved)))
		if err != nil || string(got) != want {
			t.Errorf("Decode(%q) = %q, %v; want %q", saved, got, err, want)
		}
	}
}

func TestShortenCutsBetweenCharactersAndSaysSo(t *testing.T) {
	for n, want := range map[int]string{0: "…", 1: "a…", 3: "a…", 4: "a界…", 5: "a界b", 99: "a界b"} {
		if got := Shorten("a界b", n); got != want {
			t.Errorf("Shorten to %d bytes = %q, want %q", n, got, want)
		}
	}
}
