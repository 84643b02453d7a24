package tui

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/golden"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
)

const referenceIntro = `# Keys

<!-- Generated from the bindings by: go test ./tui -update -->

In the workbench, ` + "`?`" + ` lists the keys that apply where you are, and ` + "`:`" + ` finds any action
by name. A key that cannot do its job at the moment says why. No single key writes to a pull request.

To change an action's keys, name it under ` + "`keys`" + ` in your [settings](settings.md). Your keys
replace its own, and win over another action's default. An empty list leaves it to the palette.

` + "```yaml" + `
keys:
  accept: [y, ctrl+a]
  reject: [n]
  suspend: []
` + "```\n"

func TestKeyReferenceIsCurrent(t *testing.T) {
	golden.Check(t, "../docs/keys.md", referenceIntro+reference(allBindings()))
}

func TestEveryActionHasItsOwnNameAndKeys(t *testing.T) {
	bindings := allBindings()
	spelled := map[string][]string{}
	for _, b := range bindings {
		if _, taken := spelled[b.Name]; taken || b.Name == "" || b.Help == "" || b.Scope == "" || b.Run == nil {
			t.Errorf("the binding %q (%s) needs a name of its own, help, a scope and something to run", b.Name, b.Help)
		}
		if strings.Trim(b.Name, "abcdefghijklmnopqrstuvwxyz-") != "" {
			t.Errorf("the action %q is not named in lower case with hyphens", b.Name)
		}
		spelled[b.Name] = b.Keys
	}
	if err := keys.Check(bindings, spelled); err != nil {
		t.Error(err)
	}
}

func TestKeysAreDescribedInTheScreensOwnWords(t *testing.T) {
	retired := regexp.MustCompile(`(?i)\b(drafts?|unsent|queued|plan|planned|verdict|unverified|persists|addressed|obsolete|dispatch)\b`)
	for _, b := range allBindings() {
		if word := retired.FindString(b.Heading() + " " + b.Help + " " + b.Hint); word != "" {
			t.Errorf("%s says %q, for which the screen has a plainer word", b.Name, word)
		}
	}
}

// In the diff these scopes apply together, so a key in two of them would hide an action.
func TestNoKeyOfTheDiffHidesAnother(t *testing.T) {
	// Enter opens whatever is under the cursor, and m goes to its other end.
	shared := []string{"enter", "m"}
	owners := map[string]string{}
	for b := range keys.NewMap(allBindings(), nil).In([]keys.Scope{keys.Finding, keys.Diff, keys.Global, keys.Always}) {
		for _, key := range b.Keys {
			if other, taken := owners[key]; taken && !slices.Contains(shared, key) {
				t.Errorf("%s and %s both have the key %q", other, b.Name, key)
			}
			owners[key] = b.Name
		}
	}
}

// reference lists the bindings as Markdown, one table for each heading.
func reference(bindings []keys.Binding) string {
	var out strings.Builder
	for _, section := range keys.Sections(bindings) {
		fmt.Fprintf(&out, "\n## %s\n\n| Keys | Does | Action |\n|---|---|---|\n", section.Heading)
		for _, b := range section.Bindings {
			pressed := "palette only"
			if len(b.Keys) > 0 {
				pressed = "`" + strings.Join(b.Keys, "` `") + "`"
			}
			fmt.Fprintf(&out, "| %s | %s | `%s` |\n", strings.ReplaceAll(pressed, "|", `\|`), b.Help, b.Name)
		}
	}
	return out.String()
}

// Features do not import each other, so they name each other's actions by string.
func TestEveryActionThatAFeatureNamesExists(t *testing.T) {
	known := keys.NewMap(allBindings(), nil)
	files, _ := filepath.Glob("internal/*/*.go")
	mention, mentions := regexp.MustCompile(`(?:w\.Run\(|Keys\.Key\(|\b(?:hint|event)\(|Action: +|Cancel: +)"([^"]+)"`), 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range mention.FindAllSubmatch(source, -1) {
			mentions++
			if _, ok := known.Named(string(match[1])); !ok && !strings.HasSuffix(file, "_test.go") {
				t.Errorf("%s names the action %q, which does not exist", file, match[1])
			}
		}
	}
	if mentions == 0 {
		t.Error("found no action named anywhere")
	}
}
