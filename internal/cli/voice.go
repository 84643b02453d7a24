package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/report"
)

func newVoiceCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "voice",
		Short: "Record speech and print it as text",
		Long:  "Record until Enter is pressed, transcribe on this machine, and print the words.",
		Example: `  gh grippy add --path pay/retry.go --line 58 --body "$(gh grippy voice)"
  gh grippy voice --file note.wav --json`,
		Args: cobra.NoArgs,
	}
	file := cmd.Flags().String("file", "", "transcribe this sound `file` instead of recording")
	out := addOutput(e, cmd)
	cmd.RunE = e.run(func(ctx context.Context, a *app.App, _ []string) (err error) {
		var text string
		if *file != "" {
			text, err = a.Voice().Transcribe(ctx, *file)
		} else {
			text, err = dictate(ctx, e, a)
		}
		if err != nil {
			return err
		}
		return out.print(report.Transcript{Text: text}, func() error { return e.printText(text + "\n") })
	})
	return cmd
}

func dictate(ctx context.Context, e *env, a *app.App) (string, error) {
	dictation, err := a.Voice().Record()
	if err != nil {
		return "", err
	}
	e.tell("Recording. Press Enter to stop.")
	go func() {
		// With no keyboard, it goes on until the recorder ends by itself.
		if _, err := e.input(ctx).ReadString('\n'); err == nil {
			dictation.Stop()
		}
	}()
	select {
	case <-dictation.Ended():
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		dictation.Discard()
		return "", app.ErrCancelled
	}
	e.tell("Transcribing.")
	return dictation.Transcribe(ctx)
}
