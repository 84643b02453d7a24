package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSavingOneSettingKeepsTheRestAndTheComments(t *testing.T) {
	for name, tc := range map[string]struct{ before, setting, value, after string }{
		"no file yet":   {"", "hook.timeout", "5s", "hook:\n  timeout: 5s\n"},
		"only comments": {"# mine\n", "model", "qwen3.5:9b", "# mine\nmodel: qwen3.5:9b\n"},
		"replaced": {
			"# top\nModel: a # small\n# below\ntheme: dark\n", "model", "b",
			"# top\nModel: b # small\n# below\ntheme: dark\n",
		},
		"saved on Windows":  {"\ufeff# top\r\nmodel: a\r\n", "effort", "Deep", "# top\nmodel: a\neffort: deep\n"},
		"an empty section":  {"hook:\n", "hook.block_untriaged", "yes", "hook:\n  block_untriaged: true\n"},
		"a wrong value":     {"provider: olama\n", "provider", "ollama", "provider: ollama\n"},
		"text like null":    {"", "model", "null", "model: \"null\"\n"},
		"back to a default": {"effort: deep # slow\n", "effort", "", "effort: # slow\n"},
		"a list":            {"watch:\n  sound: # loud\n    - pushed\n", "watch.sound", "[]", "watch:\n  sound: [] # loud\n"},
		"a command":         {"", "linters.go.vet", `go vet "a b"`, "linters:\n  go.vet: [go, vet, a b]\n"},
	} {
		t.Run(name, func(t *testing.T) {
			path := withFile(t, tc.before)
			if err := Save(tc.setting, tc.value); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(tc.after, read(t, path)); diff != "" {
				t.Error(diff)
			}
			load(t)
		})
	}
}

func TestEverySettingCanBeSavedAsItIsShown(t *testing.T) {
	withFile(t, read(t, "testdata/config-v1.yml"))
	want := load(t)
	withFile(t, "")
	want.Hosts = []Host{{URL: "http://git.example:3000", Kind: "gitea", TokenEnv: "TEA"}, {URL: "https://lab.example", Kind: "gitlab"}}
	for _, setting := range want.List() {
		if err := Save(setting.Name, setting.Text()); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(want, load(t)); diff != "" {
		t.Error(diff)
	}
}

func TestARefusedSaveLeavesTheFileAlone(t *testing.T) {
	for _, tc := range []struct{ before, setting, value, want string }{
		{"model: a\n", "block_on", "low", `the nearest is "hook.block_on"`},
		{"model: a\n", "effort", "max", "quick, normal, deep"},
		{"model: [a\n", "effort", "deep", "not valid YAML"},
		{"hook: off\n", "hook.timeout", "1s", ":1: hook: must be lines"},
	} {
		path := withFile(t, tc.before)
		if err := Save(tc.setting, tc.value); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("Save(%s): %v, want %q", tc.setting, err, tc.want)
		}
		if got := read(t, path); got != tc.before {
			t.Errorf("the file became %q", got)
		}
	}
}

func TestALinkedFileStaysLinked(t *testing.T) {
	path := withFile(t, "model: a\n")
	dotfile := filepath.Join(t.TempDir(), "grippy.yml")
	if err := os.Rename(path, dotfile); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(dotfile, path); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	if err := Save("model", "b"); err != nil {
		t.Fatal(err)
	}
	if got := read(t, dotfile); got != "model: b\n" {
		t.Errorf("the linked file holds %q", got)
	}
}
