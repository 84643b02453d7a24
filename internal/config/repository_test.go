package config

import (
	"slices"
	"strings"
	"testing"
)

func TestARepositorysPatternsReadLikeGitignore(t *testing.T) {
	r, err := ParseRepository([]byte(`
ignore: ["*.snap", fixtures/, /build, "docs/**/*.svg", "!keep.snap"]
rules:
  - text: No panics.
  - paths: "pay/**/*.{go,sql}"
    text: |
      Money is in cents.
`))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{
		"ui/a.snap": true, "ui/keep.snap": false,
		"a/fixtures/b/c.go": true, "fixtures": false,
		"build/x.go": true, "cmd/build/x.go": false,
		"docs/a/b.svg": true, "logo.svg": false,
	} {
		if got := r.Ignores(path); got != want {
			t.Errorf("Ignores(%q) = %v", path, got)
		}
	}
	if got := r.RulesFor("pay/card/charge.go"); !slices.Equal(got, []string{"No panics.", "Money is in cents."}) {
		t.Errorf("rules for pay = %q", got)
	}
	if got := r.RulesFor("main.go"); !slices.Equal(got, []string{"No panics."}) {
		t.Errorf("rules for main.go = %q", got)
	}
}

func TestARepositoryCanSetNoneOfTheUsersSettings(t *testing.T) {
	for _, setting := range new(Settings).List() {
		section, _, _ := strings.Cut(setting.Name, ".")
		if _, err := ParseRepository([]byte(section + ": x")); err == nil || !strings.Contains(err.Error(), "unknown name") {
			t.Errorf("%s in %s: %v", section, RepositoryFile, err)
		}
	}
}

func TestARepositorysMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"rules:\n  - paths: [a]\n": ".grippy.yml:2: rules.text: missing",
		"ignore:\n  - 'a[b'\n":     ".grippy.yml:2: ignore: must be a pattern",
		"ignore:\n  - *.lock\n":    "begins with * or & needs quotes",
		"ignore:\n  - !keep.go\n":  "begins with ! needs quotes",
	} {
		if _, err := ParseRepository([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}
