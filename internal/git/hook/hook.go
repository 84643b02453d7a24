// Package hook puts the pre-push hook into a repository and takes it out again.
//
// A hook that was there before is never lost: it keeps running, with the same
// arguments and input, and uninstalling puts it back.
package hook

import (
	"bytes"
	_ "embed" // for the script
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	name     = "pre-push"
	keptName = "pre-push.before-grippy"
	// signature tells our script from any other, whichever version wrote it.
	signature = "# Written by gh grippy."
)

// ProgramSetting is the git setting that names the program for a hook that does not.
const ProgramSetting = "grippy.program"

//go:embed pre-push.sh
var script string

// A Result says how the hook stands after Install or Uninstall.
type Result struct {
	// Path is the hook that git runs, and Installed whether it is ours.
	Path      string `json:"path"`
	Installed bool   `json:"installed"`
	// Changed is false when there was nothing to do.
	Changed bool `json:"changed"`
	// Kept is where the hook from before ours is, if there is one.
	Kept string `json:"kept"`
	// Managers are the hook managers that the repository uses.
	Managers []Manager `json:"managers"`
}

// Install writes a hook that runs program into the folder dir, for the working
// tree at root. Where a manager writes that hook, it changes nothing.
func Install(root, dir, program string) (Result, error) {
	r := Result{Path: filepath.Join(dir, name)}
	existing, exists, err := read(r.Path)
	if err != nil {
		return r, err
	}
	found, managed := findManagers(root, dir, existing)
	r.Managers = found
	if managed {
		return r, nil
	}
	kept := filepath.Join(dir, keptName)
	if exists && !isOurs(existing) {
		if isThere(kept) {
			return r, fmt.Errorf("%s is not ours and %s holds an older hook; join them or remove one, then install again", r.Path, kept)
		}
		if err := os.Rename(r.Path, kept); err != nil {
			return r, err
		}
	}
	if isThere(kept) {
		r.Kept = kept
	}
	wanted := strings.Replace(script, "@PROGRAM@", strings.ReplaceAll(filepath.ToSlash(program), `'`, `'\''`), 1)
	r.Installed = true
	r.Changed = string(existing) != wanted
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return r, fmt.Errorf("%w; check git config core.hooksPath", err)
	}
	return r, errors.Join(os.WriteFile(r.Path, []byte(wanted), 0o755), os.Chmod(r.Path, 0o755))
}

// Uninstall removes our hook from the folder dir, and nobody else's.
func Uninstall(root, dir string) (Result, error) {
	r := Result{Path: filepath.Join(dir, name)}
	existing, _, err := read(r.Path)
	r.Managers, _ = findManagers(root, dir, existing)
	if err != nil || !isOurs(existing) {
		return r, err
	}
	r.Changed = true
	if kept := filepath.Join(dir, keptName); isThere(kept) {
		r.Kept = r.Path
		return r, os.Rename(kept, r.Path)
	}
	return r, os.Remove(r.Path)
}

// Path is the hook that git runs from the folder dir.
func Path(dir string) string { return filepath.Join(dir, name) }

// IsInstalled reports whether the hook in the folder dir is ours.
func IsInstalled(dir string) bool {
	existing, _, _ := read(Path(dir)) // one that cannot be read is not known to be
	return isOurs(existing)
}

// PassesLinesOn reports whether the hook in the folder dir is ours, with no command
// put on top that could read git's lines first.
func PassesLinesOn(dir string) bool {
	existing, _, _ := read(Path(dir))
	top, _, _ := strings.Cut(string(existing), "\ninstalled=")
	for line := range strings.Lines(top) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "#") {
			return false
		}
	}
	return isOurs(existing)
}

// LeaveTracked is Install for someone else's hook that is committed as file. It
// changes nothing, and gives the line to add.
func LeaveTracked(root, dir, file string) (Result, error) {
	r := Result{Path: Path(dir)}
	existing, _, err := read(r.Path)
	var managed bool
	r.Managers, managed = findManagers(root, dir, existing)
	if !managed {
		r.Managers = []Manager{{Name: "the repository", File: file, Lines: shellLine}}
	}
	return r, err
}

func isOurs(hook []byte) bool { return bytes.Contains(hook, []byte(signature)) }

// isThere is true of a broken link too.
func isThere(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func read(path string) (content []byte, exists bool, err error) {
	if !isThere(path) {
		return nil, false, nil
	}
	content, err = os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) { // a broken link
		err = nil
	}
	return content, true, err
}
