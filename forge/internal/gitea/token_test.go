package gitea

import "testing"

func FuzzTeasSettings(f *testing.F) {
	f.Add("\ufefflogins:\r\n- url: https://git.example/\r\n  token: mine\r\n- {url: 'https://other.example', token: theirs, default: true}\r\n")
	f.Fuzz(func(t *testing.T, settings string) {
		const unnamed = "https://a-server-that-no-entry-names.example"
		if token := tokenIn([]byte(settings), unnamed); token != "" {
			t.Errorf("another server's token %q would be sent", token)
		}
	})
}
