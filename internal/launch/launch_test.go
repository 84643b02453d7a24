package launch

import (
	"slices"
	"testing"
)

func TestEachEditorIsGivenTheLineInItsOwnWay(t *testing.T) {
	const file = "/src/a b; $(x).go"
	t.Setenv("GH_CONFIG_DIR", t.TempDir())
	for editor, want := range map[string][]string{
		"vim":                  {"vim", "+12", file},
		"code --wait":          {"code", "--wait", "--goto", file + ":12"},
		`"/my apps/subl" -w`:   {"/my apps/subl", "-w", file + ":12"},
		`emacsclient -a "" -t`: {"emacsclient", "-a", "", "-t", "+12", file},
	} {
		t.Setenv("GH_EDITOR", editor)
		if cmd, err := Editor(file, 12); err != nil || !slices.Equal(cmd.Args, want) {
			t.Errorf("%s gave %v (%v), want %q", editor, cmd, err, want)
		}
	}
	t.Setenv("GH_EDITOR", "code.CMD --wait")
	if cmd, err := Editor(`C:\src\a&calc&.go`, 12); err == nil {
		t.Errorf("a batch file is given a name that holds a command: %v", cmd)
	}
	t.Setenv("GH_EDITOR", `"unclosed`)
	if cmd, err := Editor(file, 12); err == nil {
		t.Errorf("an unclosed quote gave %v", cmd)
	}
}
