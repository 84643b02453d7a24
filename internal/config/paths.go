package config

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

const folder = "gh-grippy"

// Dir returns the folder of the user's settings. It may not exist yet.
func Dir() (string, error) { return userDir("XDG_CONFIG_HOME", "AppData", ".config") }

// DataDir returns the folder of the store. It may not exist yet.
func DataDir() (string, error) { return userDir("XDG_DATA_HOME", "LocalAppData", ".local/share") }

// Path returns the user's settings file. It may not exist yet.
func Path() (string, error) {
	dir, err := Dir()
	return filepath.Join(dir, "config.yml"), err
}

// userDir chooses as gh does, so that the two keep their files side by side.
func userDir(xdgVariable, windowsVariable, underHome string) (string, error) {
	// A relative folder would let the repository in the working directory
	// supply the user's settings.
	if dir := os.Getenv(xdgVariable); filepath.IsAbs(dir) {
		return filepath.Join(dir, folder), nil
	}
	if dir := os.Getenv(windowsVariable); runtime.GOOS == "windows" && dir != "" {
		return filepath.Join(dir, folder), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("%w; set it, or set %s to an absolute path", err, xdgVariable)
	}
	return filepath.Join(home, underHome, folder), nil
}
