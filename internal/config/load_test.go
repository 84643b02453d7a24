package config

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

// withFile gives the test a home of its own with these settings in it.
func withFile(t *testing.T, text string) (path string) {
	t.Helper()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for _, setting := range new(Settings).List() {
		t.Setenv(setting.Variable, "")
	}
	path, err := Path()
	if err == nil && text != "" {
		err = replaceFile(path, []byte(text))
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T) Settings {
	t.Helper()
	s, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestSettingsOfTheFirstReleaseOpenWholeHoweverTheyWereSaved(t *testing.T) {
	want := Settings{
		Provider: "openai", Model: "team-coder", Endpoint: "https://models.example.com/v1", APIKeyEnv: "TEAM_KEY", ForwardsTo: "gpu.example.com",
		EmbeddingModel: "none", Effort: "deep", Strictness: "strict", Tools: "on", AutoReview: "always", OfferModel: true,
		Concurrency: 8, ContextTokens: 65536, MaxOutputTokens: 3000, MaxTokensField: "max_tokens",
		ModelTimeout: 90 * time.Second, RetryWait: 6 * time.Second,
		Theme: "light", Keys: map[string][]string{"accept": {"y", "enter"}, "reject": {"n"}},
		CacheMegabytes: 128, Linters: map[string]Command{"ruff": {"ruff", "check", "--output-format", "sarif"}},
		HostTimeout: time.Minute, WriteInterval: 2 * time.Second,
		Submit: Submit{MinSeverity: "high", MinConfidence: 0.75},
		Hook:   Hook{BlockOn: "critical", BlockUntriaged: true, Timeout: 45 * time.Second},
		Agent:  Agent{Command: Command{"aider", "--message-file", "{file}"}},
		Voice: Voice{
			Record:     Command{"arecord", "-f", "S16_LE", "-r", "16000", "{file}"},
			Transcribe: Command{"dictate", "{file}"},
			Model:      "/models/ggml-base.bin",
		},
		Watch: Watch{Notify: []string{"pushed"}, Sound: []string{"checks_failing"}, RespondToChanges: true, RespondToChecks: true},
	}
	opensWhole(t, "testdata/config-v1.yml", want)
}

func TestSettingsOfTheSecondReleaseOpenWholeHoweverTheyWereSaved(t *testing.T) {
	want := Defaults()
	want.Provider = "agent"
	want.Model = "codex/large"
	want.OfferModel = false
	want.Hosts = []Host{{URL: "https://code.example.com/lab", Kind: "gitlab", TokenEnv: "WORK_TOKEN"}, {URL: "http://tfs.example.com:8080/tfs", Kind: "azure"}}
	want.HostTimeout = 45 * time.Second
	want.WriteInterval = 2 * time.Second
	want.Submit.AllowWaivers = true
	want.Watch.Notify = []string{"commented", "replied"}
	want.Watch.Sound = []string{"approved", "checks_passing"}
	opensWhole(t, "testdata/config-v2.yml", want)
}

func opensWhole(t *testing.T, fixture string, want Settings) {
	clean := read(t, fixture)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean":           clean,
		"on Windows":      "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"from a web page": strings.ReplaceAll(clean, " ", "\u00a0"),
		"as UTF-16":       utf16,
		"blank lines":     "\n" + strings.ReplaceAll(clean, "\n", "\n\n"),
		"document marks":  "---\n" + clean + "---\n",
		"typed loosely": strings.NewReplacer("provider: openai", "Provider: OpenAI", "block_on", "block-on",
			"kind: gitlab", "Kind: GitLab", "token_env", "Token-Env",
			"true", "Yes", "45s", "45 s", `"{file}"`, "{file}", "[pushed]", "Pushed").Replace(clean),
	} {
		t.Run(name, func(t *testing.T) {
			withFile(t, text)
			if diff := cmp.Diff(want, load(t)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestFlagsBeatVariablesWhichBeatTheFile(t *testing.T) {
	withFile(t, "model: filed\neffort: deep\ntheme: dark\nkeys: {accept: y}\n")
	t.Setenv("GRIPPY_MODEL", "exported")
	t.Setenv("GRIPPY_EFFORT", "quick")
	t.Setenv("GRIPPY_WATCH_SOUND", "pushed, checks_failing")
	t.Setenv("GRIPPY_NOT_A_SETTING", "ignored")
	s := load(t)
	if err := errors.Join(s.Set("model", "flagged"), s.Set("keys.previous_hunk", "[")); err != nil {
		t.Fatal(err)
	}
	want := Defaults()
	want.Model, want.Effort, want.Theme = "flagged", "quick", "dark"
	want.Watch.Sound = []string{"pushed", "checks_failing"}
	want.Keys = map[string][]string{"accept": {"y"}, "previous_hunk": {"["}}
	if diff := cmp.Diff(want, s); diff != "" {
		t.Error(diff)
	}
}

func TestAMistakeNamesItsPlaceAndTheWayOut(t *testing.T) {
	const secret = "sk-ant-api03-0123456789abcdefghijklmnopqrstuvwxyz"
	for text, want := range map[string]string{
		"theme: dark\nmodl: x":               `config.yml:2: modl: unknown name; the nearest is "model"`,
		"hook:\n  timout: 3s":                `config.yml:2: hook.timout: unknown name; the nearest is "timeout"`,
		"provider: olama":                    `:1: provider: unknown value; the nearest is "ollama" (valid: ollama, agent, openai, anthropic, bedrock)`,
		"hook.timeout: 3s":                   `write "timeout:" indented under a line "hook:"`,
		"model_timeout: 30":                  "model_timeout: must be a time with its unit",
		"context_tokens: 16,384":             "context_tokens: must be a whole number",
		"concurrency: 65":                    "must be at most 64",
		"submit:\n  min_confidence: NaN":     "must be a number",
		"hook: {block_untriaged: maybe}":     "must be true or false",
		"model: a\nModel: b":                 ":2: Model: already set on line 1",
		"model: [a]":                         "must be a single value",
		"agent:\n  command: say 'hi":         "quote that is never closed",
		"hook:\n\ttimeout: 3s":               ":2: not valid YAML: indent with spaces",
		"model: a\n---\nmodel: b":            "a second document",
		"```yaml\nmodel: a\n```":             "remove the ``` lines",
		"model = a":                          `must be lines of the form "name: value"`,
		"provider: " + secret:                "unknown value",
		secret + ": x":                       "unknown name",
		"api_key_env: " + secret:             "not the key itself",
		"endpoint: https://" + secret + "@h": "no password",
		"model: *" + secret:                  "needs quotes",

		"model: " + strings.Repeat("a", MaxYAMLBytes):                   "larger than the limit",
		"model: " + strings.Repeat("[", 100) + strings.Repeat("]", 100): "nested deeper",
		"a: &a [*a]": "nested deeper",
		"a: &a [" + strings.Repeat("x,", 999) + "x]\nb: [" + strings.Repeat("*a,", 999) + "*a]": "more than the limit",
	} {
		t.Run(want, func(t *testing.T) {
			withFile(t, text)
			_, err := Load()
			if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), want) {
				t.Fatalf("Load: %v\nwant an *Error with %q", err, want)
			}
			if strings.Contains(err.Error(), secret[:20]) {
				t.Errorf("the error repeats a secret: %v", err)
			}
		})
	}
}

func TestAWrongVariableIsNamedWithItsValidValues(t *testing.T) {
	withFile(t, "")
	t.Setenv("GRIPPY_PROVIDER", "claude")
	_, err := Load()
	mistake, ok := errors.AsType[*Error](err)
	if !ok || mistake.Source != "GRIPPY_PROVIDER" || mistake.Nearest != "" || !slices.Contains(mistake.Valid, "anthropic") {
		t.Errorf("Load: %#v", err)
	}
}

func TestARelativeFolderNeverSuppliesSettings(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", ".")
	if path, err := Path(); err != nil || !filepath.IsAbs(path) {
		t.Errorf("Path = %q, %v", path, err)
	}
}

func FuzzDecodeYAML(f *testing.F) {
	for _, seed := range []string{"model: x", "keys: {a: [~, b]}", "a: &a [*a]", "agent:\n  command: [x, {file}]", "? [a]\n: b", "---\n---"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := Defaults()
		if err := DecodeYAML("fuzz", strings.NewReader(text), &s); err == nil && (s.Provider == "" || (s.ContextTokens != 0 && s.ContextTokens < 1024)) {
			t.Errorf("accepted unusable settings: %+v", s)
		}
	})
}
