package voice

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// ErrNoSpeech reports sound with no words in it.
var ErrNoSpeech = errors.New("no speech was heard")

// annotation matches what whisper.cpp writes for other sounds: [BLANK_AUDIO].
var annotation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[[A-Z_ ]{4,}\]`) })

// Transcribe returns the words in a sound file, as one paragraph.
func (t Tools) Transcribe(ctx context.Context, file string) (string, error) {
	// An absolute path cannot be taken for an option.
	file, err := filepath.Abs(file)
	if err == nil {
		_, err = os.Stat(file)
	}
	if err != nil {
		return "", err
	}
	var missing MissingError
	command := t.transcriber(&missing).WithFile(file)
	if err := missing.orNil(); err != nil {
		return "", err
	}

	ctx, cancel := context.WithTimeout(ctx, MaxRecording)
	defer cancel()
	var stderr bytes.Buffer
	transcriber := exec.CommandContext(ctx, command[0], command[1:]...)
	transcriber.Stderr = &stderr
	transcriber.WaitDelay = stopGrace
	printed, err := transcriber.Output()
	if err != nil {
		return "", failure(command[0], err, stderr.String())
	}
	text := strings.Join(strings.Fields(annotation().ReplaceAllString(string(printed), " ")), " ")
	switch {
	case text != "":
		return text, nil
	case strings.Contains(stderr.String(), "error:"): // whisper.cpp exits 0 on a file that it cannot read
		return "", failure(command[0], errors.New("no text"), stderr.String())
	}
	return "", ErrNoSpeech
}

// failure adds the last line of a program's standard error to its error.
func failure(program string, err error, stderr string) error {
	stderr = strings.TrimSpace(stderr)
	if stderr == "" {
		return fmt.Errorf("%s: %w", program, err)
	}
	return fmt.Errorf("%s: %w: %.300s", program, err, stderr[strings.LastIndex(stderr, "\n")+1:])
}
