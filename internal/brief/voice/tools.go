// Package voice records speech and turns it into text, on this machine.
//
// Both steps are programs that the user may choose, run without a shell. Sound
// is deleted once it has become text; if it cannot, the error says where it is.
package voice

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/config"
)

const (
	defaultModel    = "ggml-base.bin"
	defaultModelURL = "https://huggingface.co/ggerganov/whisper.cpp/resolve/main/" + defaultModel
)

// Tools are the programs that record and transcribe.
type Tools struct {
	Settings config.Voice
	// DataDir holds the default whisper.cpp model.
	DataDir string
}

// A MissingError lists what must be installed before voice works.
type MissingError struct{ things, remedies []string }

// Problem names what is missing.
func (e *MissingError) Problem() string { return "dictation needs " + strings.Join(e.things, " and ") }

// Remedy says how to get it.
func (e *MissingError) Remedy() string { return strings.Join(e.remedies, "; ") }

func (e *MissingError) Error() string { return e.Problem() + ": " + e.Remedy() }

func (e *MissingError) add(thing, remedy string) {
	e.things = append(e.things, thing)
	e.remedies = append(e.remedies, remedy)
}

func (e *MissingError) orNil() error {
	if len(e.things) == 0 {
		return nil
	}
	return e
}

// Check names the programs that will be used, or gives a *MissingError.
func (t Tools) Check() (string, error) {
	var missing MissingError
	record := t.recorder(&missing)
	transcribe := t.transcriber(&missing)
	if err := missing.orNil(); err != nil {
		return "", err
	}
	return fmt.Sprintf("%s records, %s transcribes", record[0], transcribe[0]), nil
}

func (t Tools) recorder(missing *MissingError) config.Command {
	if len(t.Settings.Record) > 0 {
		return customCommand(t.Settings.Record, "voice.record", missing)
	}
	for _, command := range defaultRecorders(runtime.GOOS) {
		if installed(command[0]) {
			return command
		}
	}
	missing.add("a recorder", "install sox or ffmpeg, or set voice.record")
	return nil
}

// defaultRecorders write what whisper.cpp reads best: 16 kHz, mono, 16 bits.
// Each also stops by itself, in case this program is killed.
func defaultRecorders(system string) []config.Command {
	seconds := strconv.Itoa(int(MaxRecording.Seconds()))
	sox := func(input ...string) config.Command {
		return slices.Concat([]string{"sox", "-q"}, input, []string{"-r", "16000", "-c", "1", "-b", "16", config.FilePlaceholder, "trim", "0", seconds})
	}
	ffmpeg := func(format, device string) config.Command {
		return config.Command{"ffmpeg", "-loglevel", "error", "-nostdin", "-f", format, "-i", device, "-ar", "16000", "-ac", "1", "-t", seconds, config.FilePlaceholder}
	}
	switch system {
	case "windows": // ffmpeg has no default microphone there
		return []config.Command{sox("-t", "waveaudio", "default")}
	case "darwin":
		return []config.Command{sox("-d"), ffmpeg("avfoundation", ":default")}
	}
	return []config.Command{sox("-d"), ffmpeg("pulse", "default")}
}

func (t Tools) transcriber(missing *MissingError) config.Command {
	if len(t.Settings.Transcribe) > 0 {
		return customCommand(t.Settings.Transcribe, "voice.transcribe", missing)
	}
	if !installed("whisper-cli") {
		missing.add("whisper.cpp", "install whisper.cpp so that whisper-cli is on the PATH, or set voice.transcribe")
	}
	model := cmp.Or(expandHome(t.Settings.Model), filepath.Join(t.DataDir, defaultModel))
	if _, err := os.Stat(model); err != nil {
		missing.add("a speech model", fmt.Sprintf("save %s as %s, or set voice.model", defaultModelURL, model))
	}
	return config.Command{"whisper-cli", "--model", model, "--language", "auto", "--no-timestamps", "--no-prints", "--file", config.FilePlaceholder}
}

// customCommand checks the user's own command. The file goes last unless it has a place.
func customCommand(command config.Command, setting string, missing *MissingError) config.Command {
	if !installed(command[0]) {
		missing.add(command[0], "install it, or correct "+setting)
	}
	if slices.Equal(command, command.WithFile("")) {
		return slices.Concat(command, config.Command{config.FilePlaceholder})
	}
	return command
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func expandHome(path string) string {
	rest, underHome := strings.CutPrefix(path, "~/")
	if home, err := os.UserHomeDir(); underHome && err == nil {
		return filepath.Join(home, rest)
	}
	return path
}
