package voice

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// MaxRecording is how long a recording goes on if nobody stops it.
const MaxRecording = 10 * time.Minute

// stopGrace is how long a program may take to finish once it is asked to.
const stopGrace = 3 * time.Second

// A Recording is a recorder at work.
type Recording struct {
	tools Tools
	file  string
	stop  context.CancelFunc
	ended chan struct{}
	err   error // why the recorder failed; set before ended closes
}

// Record starts the recorder. It checks for the transcriber first, so that
// nobody speaks in vain. End the Recording with Transcribe or Discard.
func (t Tools) Record() (*Recording, error) {
	if _, err := t.Check(); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "gh-grippy-voice-")
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithTimeout(context.Background(), MaxRecording)
	r := &Recording{tools: t, file: filepath.Join(dir, "speech.wav"), stop: stop, ended: make(chan struct{})}

	var stderr bytes.Buffer
	command := t.recorder(new(MissingError)).WithFile(r.file)
	recorder := exec.CommandContext(ctx, command[0], command[1:]...)
	recorder.Stderr = &stderr
	recorder.WaitDelay = stopGrace
	recorder.Cancel = func() error {
		// An interrupt lets it finish the file. Windows has none to send.
		if err := recorder.Process.Signal(os.Interrupt); err != nil {
			return recorder.Process.Kill()
		}
		return nil
	}
	if err := recorder.Start(); err != nil {
		stop()
		return nil, errors.Join(failure(command[0], err, ""), os.Remove(dir))
	}
	go func() {
		defer close(r.ended)
		// Recorders exit in many ways when they are interrupted.
		if err := recorder.Wait(); err != nil && (ctx.Err() == nil || stderr.Len() > 0) {
			r.err = failure(command[0], err, stderr.String())
		}
	}()
	return r, nil
}

// Ended is closed once the recorder has stopped, whether asked to or not.
func (r *Recording) Ended() <-chan struct{} { return r.ended }

// Stop asks the recorder to stop, and does not wait.
func (r *Recording) Stop() { r.stop() }

// Transcribe stops the recorder and returns what was said.
func (r *Recording) Transcribe(ctx context.Context) (string, error) {
	r.stop()
	<-r.ended
	if info, err := os.Stat(r.file); err != nil || info.Size() == 0 {
		r.Discard()
		if r.err == nil {
			return "", ErrNoSpeech
		}
		return "", fmt.Errorf("nothing was recorded: %w; check the microphone, or set voice.record", r.err)
	}
	text, err := r.tools.Transcribe(ctx, r.file)
	if err != nil && !errors.Is(err, ErrNoSpeech) {
		return "", fmt.Errorf("%w; the recording is kept for `gh grippy voice --file %s`", err, r.file)
	}
	r.Discard()
	return text, err
}

// Discard stops the recorder and deletes the sound.
func (r *Recording) Discard() {
	r.stop()
	<-r.ended
	_ = os.RemoveAll(filepath.Dir(r.file)) // at worst it stays among the temporary files
}
