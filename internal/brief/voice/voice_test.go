package voice

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/config"
)

// script is a command that runs shell code with the sound file as $0.
func script(t *testing.T, code string) config.Command {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins for a microphone are shell scripts")
	}
	return config.Command{"sh", "-c", code}
}

// dictate lets the recorder run to its end, and lists the files left behind.
func dictate(t *testing.T, settings config.Voice) (text string, left []string, err error) {
	t.Helper()
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	recording, err := Tools{Settings: settings}.Record()
	if err != nil {
		t.Fatal(err)
	}
	<-recording.Ended()
	text, err = recording.Transcribe(t.Context())
	left, _ = filepath.Glob(filepath.Join(temp, "*", "*"))
	return text, left, err
}

func TestSpeechBecomesOneParagraphAndTheSoundIsDeleted(t *testing.T) {
	text, left, err := dictate(t, config.Voice{
		Record:     script(t, `printf '\n Check items[0]\n first. [BLANK_AUDIO]\n' > "$0"`),
		Transcribe: config.Command{"cat"},
	})
	if text != "Check items[0] first." || err != nil || len(left) > 0 {
		t.Errorf("got %q, %v; left %q", text, err, left)
	}
}

func TestSilenceIsNotAComment(t *testing.T) {
	_, left, err := dictate(t, config.Voice{Record: script(t, `echo '[BLANK_AUDIO]' > "$0"`), Transcribe: config.Command{"cat"}})
	if !errors.Is(err, ErrNoSpeech) || len(left) > 0 {
		t.Errorf("got %v; left %q", err, left)
	}
}

func TestARecorderWithNoMicrophoneSaysSo(t *testing.T) {
	_, _, err := dictate(t, config.Voice{Record: script(t, `echo no default device >&2; exit 2`), Transcribe: config.Command{"cat"}})
	if err == nil || !strings.Contains(err.Error(), "no default device") {
		t.Errorf("got %v", err)
	}
}

func TestSoundThatCannotBeTranscribedIsKept(t *testing.T) {
	for _, transcriber := range []string{`echo out of memory >&2; exit 1`, `echo error: out of memory >&2`} {
		_, left, err := dictate(t, config.Voice{Record: script(t, `echo sound > "$0"`), Transcribe: script(t, transcriber)})
		if len(left) != 1 || err == nil || !strings.Contains(err.Error(), "out of memory") || !strings.Contains(err.Error(), left[0]) {
			t.Errorf("got %v; left %q", err, left)
		}
	}
}

func TestEverythingMissingIsNamedBeforeAnyoneSpeaks(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Tools{DataDir: t.TempDir()}.Record()
	for _, want := range []string{"sox or ffmpeg", "whisper-cli", defaultModel} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q in %v", want, err)
		}
	}
}

// The default recorder runs as it is, with a file in place of the microphone.
func TestRealWhisperHearsRealSpeech(t *testing.T) {
	model := os.Getenv("GRIPPY_TEST_WHISPER_MODEL")
	if model == "" {
		t.Skip("set GRIPPY_TEST_WHISPER_MODEL to a whisper.cpp model; it also needs whisper-cli, sox and espeak-ng")
	}
	speech := filepath.Join(t.TempDir(), "speech.wav")
	if out, err := exec.Command("espeak-ng", "-s", "140", "-w", speech, "Please check the error before closing the file.").CombinedOutput(); err != nil {
		t.Fatalf("espeak-ng: %v\n%s", err, out)
	}
	record := defaultRecorders("linux")[0]
	for i, word := range record {
		if word == "-d" {
			record[i] = speech
		}
	}
	text, _, err := dictate(t, config.Voice{Record: record, Model: model})
	if err != nil || !strings.Contains(strings.ToLower(text), "check the error before closing the file") {
		t.Errorf("heard %q, %v", text, err)
	}
}
