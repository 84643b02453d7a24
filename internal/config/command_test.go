package config

import (
	"slices"
	"testing"
)

func TestACommandKeepsThePathsBackslashesAndAShellsEscapes(t *testing.T) {
	for line, want := range map[string]Command{
		`C:\Users\me\a.exe -p`:               {`C:\Users\me\a.exe`, "-p"},
		`"C:\Program Files\.bin\été.exe" -p`: {`C:\Program Files\.bin\été.exe`, "-p"},
		`'C:\a b\a.exe' .\x`:                 {`C:\a b\a.exe`, `.\x`},
		`\\server\tools\a.exe`:               {`\\server\tools\a.exe`},
		`C:\\Users\\a.exe`:                   {`C:\Users\a.exe`},
		`my\ agent "it's \"so\"" Bash\(\*\)`: {"my agent", `it's "so"`, "Bash(*)"},
	} {
		s := Defaults()
		if err := s.Set("agent.command", line); err != nil || !slices.Equal(s.Agent.Command, want) {
			t.Errorf("%s: got %q, %v", line, s.Agent.Command, err)
		}
	}
}
