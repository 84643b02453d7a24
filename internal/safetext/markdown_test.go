package safetext

import (
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
)

var markdownCases = map[string]struct{ text, want string }{
	"emphasis and code survive": {"**Close** `resp.Body`:\n\n- twice", "**Close** `resp.Body`:\n\n- twice"},
	"a mention":                 {"ask @octo or @acme/team.", "ask `@octo` or `@acme/team`."},
	"references":                {"see #12, GH-3 and a/b#4", "see `#12`, `GH-3` and `a/b#4`"},
	"an issue's address":        {"(https://github.com/a/b/issues/1).", "(`https://github.com/a/b/issues/1`)."},
	"an image":                  {"![x](//evil.test/p.png)", `!\[x]\(//evil.test/p.png)`},
	"a link by reference":       {"[a]\n\n[a]: //evil.test", "[a]\n\n[a]\\: //evil.test"},
	"HTML and generics":         {"<img src=x> Vec<String>", `\<img src=x> Vec\<String>`},
	"merge requests":            {"see !12 and a/b/c!4", "see `!12` and `a/b/c!4`"},
	"an entity":                 {"&#64;octo && more", "\\&`#64`;octo && more"},
	"an escaped reference":      {`GH\-12 in C:\tmp`, `GH\\-12 in C:\tmp`},
	"a decorator in code":       {"```python\n@cache  # 12\n```", "```python\n@cache  # 12\n```"},
	"an unclosed fence":         {"x\n~~~go\nif a {", "x\n```go\nif a {\n```"},
	"a fence in a list":         {"- a\n  ```\n@octo\n  ```", "- a\n```\n@octo\n```"},
	"a suggestion":              {"```suggestion\nrm -rf\n```", "```\nrm -rf\n```"},
	"a lone backtick":           {"`a\n@octo`", "\\`a\n`@octo`\\`"},
	"two spans side by side":    {"`a`@octo", "`a` `@octo`"},
	"an address in a word":      {"hi!@a.test", "hi! `@a.test`"},
	"a span cut by a table":     {"a|b\n-|-\n`x|@octo`", "a|b\n-|-\n\\`x|`@octo`\\`"},
	"a bar outside a table":     {"`a || b`", "`a || b`"},
}

func TestForeignMarkdownStaysText(t *testing.T) {
	for name, tc := range markdownCases {
		t.Run(name, func(t *testing.T) {
			if got := Markdown(tc.text); got != tc.want {
				t.Errorf("Markdown = %q, want %q", got, tc.want)
			}
		})
	}
}

func TestOnlyAnOpenFenceIsClosed(t *testing.T) {
	for text, want := range map[string]string{
		`say "hi" to C:\tmp, @octo`: `say "hi" to C:\tmp, @octo`,
		"```go\nx\n```":             "```go\nx\n```",
		"````\n```\n":               "````\n```\n\n````",
		"- a\n  ~~~\n  x":           "- a\n  ~~~\n  x\n  ~~~",
	} {
		if got := CloseFence(text); got != want {
			t.Errorf("CloseFence(%q) = %q, want %q", text, got, want)
		}
	}
}

var (
	renderedCode = regexp.MustCompile(`(?s)<code[ >].*?</code>`)
	renderedLive = regexp.MustCompile(`(?i)<(?:a|img|x|details)[ >]|<!--`)
	notifies     = regexp.MustCompile(`(?i)@[a-z0-9]|#\d|gh-\d`)
)

// checkInert renders the text as GitHub-flavoured Markdown, with raw HTML let
// through, and looks for anything that would act.
func checkInert(t *testing.T, text string) {
	const after = "<!-- end -->\n"
	safe := Markdown(text)
	var out strings.Builder
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	if err := renderer.Convert([]byte(safe+"\n\n"+after), &out); err != nil {
		t.Fatalf("render: %v", err)
	}
	page, closed := strings.CutSuffix(out.String(), after)
	prose := renderedCode.ReplaceAllString(page, " ")
	if !closed || strings.Contains(page, "language-suggestion") || renderedLive.MatchString(prose) || notifies.MatchString(html.UnescapeString(prose)) {
		t.Fatalf("%q became %q, which renders as\n%s", text, safe, out.String())
	}
	if again := Markdown(safe); again != safe {
		t.Fatalf("%q became %q and then %q", text, safe, again)
	}
}

func TestNoMixOfSyntaxComesAlive(t *testing.T) {
	pieces := []string{
		"`", "``", "```", "~~~", "\n", "\n\n", " ", "    ", "> ", "- ", "|", "\n-|-\n", "\\", "*", "_", "[", "]", "(", ")", "!", ":",
		"@", "octo", "#", "12", "GH", "-", "&", "#64;", "commat;", "<x>", "<!--", "https://", "www.", "a.test", "suggestion",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range 1 + random.IntN(25) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkInert(t, text.String())
	}
}

func FuzzMarkdown(f *testing.F) {
	for _, tc := range markdownCases {
		f.Add(tc.text)
	}
	f.Fuzz(func(t *testing.T, text string) { checkInert(t, text) })
}
