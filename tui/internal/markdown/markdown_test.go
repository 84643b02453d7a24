package markdown

import (
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

var samples = map[string]struct{ text, want string }{
	"generics are not HTML":        {"Use Vec<String> or List<T>.", "Use Vec<String> or List<T>."},
	"nor at the start of a line":   {"<script>alert(1)</script>", "<script>alert(1)</script>"},
	"a comparison":                 {"if a < b && c > d", "if a < b && c > d"},
	"an entity for an escape":      {"&#27;[2J &#x1b;[2J", "␛[2J ␛[2J"},
	"one with no semicolon":        {"&#27[2J", "&#27[2J"},
	"one for a bidi control":       {"a&rlm;b", "a<U+200F>b"},
	"one that is doubly escaped":   {"&amp;#27;[2J", "&#27;[2J"},
	"ordinary entities":            {"a &lt; b &amp; c", "a < b & c"},
	"code keeps its entities":      {"`&lt; &#27;`", "&lt; &#27;"},
	"code keeps its backslashes":   {"`C:\\\\tmp\\*`", `C:\\tmp\*`},
	"so does a block":              {"```\na\\\\b &lt; <i>\n```", `  a\\b &lt; <i>`},
	"raw controls":                 {"a\x1b[2J\x07\rb", "a␛[2J␇␍b"},
	"Windows line ends":            {"one\r\ntwo", "one\ntwo"},
	"a hidden marker":              {"Text.\n\n<!-- gh-grippy:finding {} -->", "Text."},
	"layout tags":                  {"<details><summary>More</summary>\n\nInside.\n</details>", "More\n\nInside."},
	"a bot's badge":                {`<a href="#"><img alt="P1" src="https://example.com/p1.svg?a=>" align=top></a> Leak <IMG SRC="x"/>`, "[P1] Leak [image]"},
	"a bot's code":                 {"See<pre lang=\"go\"><code>a &lt; <b>b</b>\n*c* &#27;[2J</code></pre>", "See\n\n  a < b\n  *c* ␛[2J"},
	"a bot's details":              {"<details id='a' open=\"\">\n    <summary>More</summary>Inside.</details>", "More\nInside."},
	"a bot's table":                {"<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table>", "a b\nc"},
	"a bot's link":                 {`<a href="https://example.com/a">docs</a>`, "docs https://example.com/a"},
	"a type named like a tag":      {"Option<Table> or List<A>, `<img>`", "Option<Table> or List<A>, <img>"},
	"a link shows where it leads":  {"[docs](https://example.com/a?b=1&c=2)", "docs https://example.com/a?b=1&c=2"},
	"a list":                       {"- one\n- two", "• one\n• two"},
	"a long word is broken":        {strings.Repeat("x", 50), strings.Repeat("x", 40) + "\n" + strings.Repeat("x", 10)},
	"a long line of code is whole": {"```\n" + strings.Repeat("y", 50) + "\n```", strings.Repeat("y", 40) + "\n" + strings.Repeat("y", 10)},
	"absurd nesting stays text":    {strings.Repeat(">>>>>>>>>> a\n", 20) + "b", strings.Repeat(">>>>>>>>>> a\n", 20) + "b"},
}

func TestRender(t *testing.T) {
	th := theme.New(true, colorprofile.ANSI)
	for name, tc := range samples {
		t.Run(name, func(t *testing.T) {
			if got := ansi.Strip(strings.Join(Render(th, tc.text, 40), "\n")); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestOnlyAShortTextHasItsCodeHighlighted(t *testing.T) {
	th, block := theme.New(true, colorprofile.TrueColor), "```go\nreturn nil\n```\n"
	if rows := Render(th, block, 40); strings.Contains(rows[0], "return nil") {
		t.Errorf("one block is not highlighted: %q", rows[0])
	}
	if rows := Render(th, strings.Repeat(block, 100), 40); !strings.Contains(rows[0], "return nil") {
		t.Errorf("a hundred blocks are highlighted: %q", rows[0])
	}
}

func FuzzRenderFitsAndIsSafe(f *testing.F) {
	for _, tc := range samples {
		f.Add(tc.text, uint8(30))
	}
	f.Add("| a | b |\n|---|---|\n| 界 | [x](&#27;) |\n\n# Head\n\n![i](u)\n\n```go\nx := &y\n```", uint8(5))
	th := theme.New(true, colorprofile.TrueColor)
	style := regexp.MustCompile(`\x1b\[[0-9;:]*m`)
	f.Fuzz(func(t *testing.T, text string, width uint8) {
		for _, row := range Render(th, text, int(width)) {
			if plain := style.ReplaceAllString(row, ""); plain != safetext.Line(plain) || cells.Width(row) > int(width) {
				t.Errorf("at width %d: %q", width, row)
			}
		}
	})
}
