package cli

import (
	"errors"
	"os"
	"slices"

	"github.com/gen2brain/beeep"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/watch"
)

// alert raises a notification for each event that the settings choose, and
// makes at most one sound.
func alert(events []watch.Event, settings config.Watch) (err error) {
	beeep.AppName = "gh grippy"
	for _, e := range events {
		// Desktops read markup in a notification's body, but not in its heading.
		if slices.Contains(settings.Notify, string(e.Kind)) && err == nil {
			err = beeep.Notify(watch.Heading(e), e.Kind.Phrase(), "")
		}
	}
	if slices.ContainsFunc(events, func(e watch.Event) bool { return slices.Contains(settings.Sound, string(e.Kind)) }) {
		err = errors.Join(err, beep())
	}
	return err
}

// beep keeps beeep's last resort, a bell on standard output, out of the data.
func beep() error {
	data := os.Stdout
	os.Stdout = os.Stderr
	defer func() { os.Stdout = data }()
	return beeep.Beep(beeep.DefaultFreq, beeep.DefaultDuration)
}
