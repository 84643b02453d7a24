package scenario

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var freeze = flag.Bool("freeze", false, "count all that the program offers now as released")

// released reads one of the lists of what was released, an entry to a line.
func released(t *testing.T, list string) []string {
	t.Helper()
	text, err := os.ReadFile(releasedPath(list))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

func releasedPath(list string) string { return filepath.Join(root, "testdata", "release", list+".txt") }

// keepsReleased fails for each released entry that is not offered now.
func keepsReleased(t *testing.T, list string, offered []string) {
	t.Helper()
	for _, entry := range released(t, list) {
		if !slices.Contains(offered, entry) {
			t.Errorf("%s: %q was released and is gone", list, entry)
		}
	}
	if *freeze && !t.Failed() {
		slices.Sort(offered)
		writeFile(t, releasedPath(list), strings.Join(slices.Compact(offered), "\n")+"\n")
	}
}

func TestReleasedCommandsAndFlagsAreKept(t *testing.T) {
	keepsReleased(t, "commands", commandsAndFlags(newUser(t)))
}

var (
	helpCommand = regexp.MustCompile(`(?m)^  ([a-z-]+) +[A-Z]`)
	helpFlag    = regexp.MustCompile(`(?m)^  (?:(-\w),|   ) (--[a-z-]+)( \S)?`)
)

// commandsAndFlags lists what help shows for a command and those beneath it.
func commandsAndFlags(u user, command ...string) []string {
	name := strings.Join(slices.Concat([]string{"grippy"}, command), " ")
	_, help, _ := strings.Cut(u.Run(slices.Concat(command, []string{"--help"})...).Stdout, "\nUsage:\n")
	entries := []string{name}
	for _, match := range helpFlag.FindAllStringSubmatch(help, -1) {
		long := match[2]
		if takesValue := match[3] != ""; takesValue {
			long += " VALUE"
		}
		entries = append(entries, name+" "+long)
		if short := match[1]; short != "" {
			entries = append(entries, name+" "+short+" for "+match[2])
		}
	}
	for _, match := range helpCommand.FindAllStringSubmatch(help, -1) {
		entries = append(entries, commandsAndFlags(u, slices.Concat(command, match[1:])...)...)
	}
	return entries
}

func TestReleasedSettingsAreKept(t *testing.T) {
	type setting struct {
		Name, Variable string
		Choices        []string
	}
	var offered []string
	for _, s := range decode[[]setting](newUser(t).Run("config", "list", "--json")) {
		offered = append(offered, s.Name, s.Name+" from "+s.Variable)
		for _, choice := range s.Choices {
			offered = append(offered, s.Name+" = "+choice)
		}
	}
	keepsReleased(t, "settings", offered)
}

// A test in tui holds the key reference to the bindings.
func TestReleasedKeyActionsAreKept(t *testing.T) {
	reference, err := os.ReadFile(filepath.Join(root, "docs", "keys.md"))
	if err != nil {
		t.Fatal(err)
	}
	var offered []string
	for _, row := range regexp.MustCompile("(?m)\\| `([a-z-]+)` \\|$").FindAllStringSubmatch(string(reference), -1) {
		offered = append(offered, row[1])
	}
	keepsReleased(t, "actions", offered)
}
