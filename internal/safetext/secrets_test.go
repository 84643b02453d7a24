package safetext

import (
	"strings"
	"testing"
)

// The samples are built from parts, so that no scanner takes this file for a leak.
var (
	sampleToken  = "ghp_" + strings.Repeat("aB3", 12)
	sampleKeyRow = strings.Repeat("MIIEv9", 11)[:64]
	sampleHeader = "-----BEGIN RSA " + "PRIVATE KEY-----"
)

func TestFindToken(t *testing.T) {
	for text, want := range map[string]string{
		`token := "` + sampleToken + `"`:                   "GitHub token",
		"id = AKIA" + "Q3EGRZ7MWT2K5LPB":                   "AWS access key",
		"sk-ant-api03-" + strings.Repeat("aB3", 20):        "Anthropic key",
		"export GH_TOKEN=ghp_" + strings.Repeat("x", 36):   "",
		"class=task-" + strings.Repeat("a", 48):            "",
		"tokens start with ghp_ or github_pat_ by default": "",
	} {
		if got, _ := FindToken(text); got != want {
			t.Errorf("FindToken(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestMaskSecretsHidesTheValueAndKeepsTheRest(t *testing.T) {
	for text, want := range map[string]string{
		`use("` + sampleToken + `")`:                                `use("[secret]")`,
		`"a\n` + sampleToken + `"`:                                  `"a\n[secret]"`,
		"?q=token%20" + sampleToken:                                 "?q=token%20[secret]",
		"  db_password: c0rrect-horse\n  port: 80":                  "  db_password: [secret]\n  port: 80",
		"postgres://app:s3cr3t@db/shop":                             "postgres://app:[secret]@db/shop",
		`"apiKey": "9f8e7d6c5b4a"`:                                  `"apiKey": "[secret]"`,
		"DB_PASSWORD=correct-horse\r\nPORT=80":                      "DB_PASSWORD=[secret]\r\nPORT=80",
		"12 + " + sampleKeyRow + "\n13 + next":                      "12 + [secret]\n13 + next",
		sampleHeader + "\n" + sampleKeyRow + "\nAb==\n-----END RSA": sampleHeader + "\n[secret]\n[secret]\n-----END RSA",
	} {
		if got := MaskSecrets(text); got != want {
			t.Errorf("MaskSecrets(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestMaskSecretsLeavesOrdinaryCodeAlone(t *testing.T) {
	for _, text := range []string{
		"token: AccessToken",
		"secret = sha256",
		`begin = "` + sampleHeader + "\"\nremoveEverything()\nend = \"-----END RSA\"",
		"password := request.FormValue(name)",
		`token = "${GITHUB_TOKEN}"`,
		"sha256 " + strings.Repeat("ab12", 16),
		"https://example.com:8080/a@b",
		`if strings.HasPrefix(contents, "` + sampleHeader + `") { parseEverything() }`,
	} {
		if got := MaskSecrets(text); got != text {
			t.Errorf("MaskSecrets(%q) = %q", text, got)
		}
	}
}
