package tui

import (
	"errors"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

func TestTheStatusLineShowsWhatMattersMost(t *testing.T) {
	d := drive(t, shopPatch, untouched).sees("no model has read this code")
	w := d.top().w
	posted := postedMsg{d.top()} // as after any work that ran on the loop
	w.Offer(ui.Offer{ID: "plan", Text: "There is a plan for the threads of this round."})
	w.ShowProgress(ui.Progress{ID: "model", Label: "reviewing 6/9", Done: 6, Total: 9, Note: "about 20 s", Cancel: "stop-review"})
	d.send(posted).sees("reviewing 6/9  ━━━━━━━━╌╌╌╌  about 20 s  ctrl+x stop").lacks("a plan")
	d.resize(120, 24).sees("a plan", "about 20 s").resize(80, 24)

	w.Offer(ui.Offer{ID: "moved", Text: "The head moved." + strings.Repeat(" Far.", 30), Tone: ui.Warning, Urgent: true, Action: "reload", Label: "reload"})
	w.Offer(ui.Offer{ID: "later", Text: "A later warning.", Tone: ui.Warning})
	d.send(posted).sees("! The head moved.", "…  L reload", "reviewing 6/9").fits()

	before := strings.Split(d.screen(), "\n")[:12]
	w.Fail(errors.New(strings.Repeat("a long explanation ", 10) + "and the next step"))
	d.send(posted).sees(strings.Join(before, "\n"), "the next step").fits()
	d.press("j").lacks("the next step").sees("The head moved.")
}

func TestANarrowStatusLineStillSaysWhatItOffersAndDoes(t *testing.T) {
	d := drive(t, shopPatch, untouched)
	w := d.top().w
	w.Offer(ui.Offer{ID: "review", Text: "A review sends the code to models.example (giant).", Action: "review", Label: "review"})
	d.resize(40, 12).sees("models.example", "A: review").fits()
	w.ShowProgress(ui.Progress{ID: "model", Label: "reviewing 6/9", Done: 6, Total: 9, Note: "about 20 s", Cancel: "stop-review"})
	d.resize(40, 12).sees("reviewing 6/9", "ctrl+x stop").fits()
}

func TestAnOfferOfSeveralRowsHidesNothingThatIsTyped(t *testing.T) {
	d := drive(t, shopPatch, untouched).press("C").paste("One\nTwo\nThree")
	d.top().w.Offer(ui.Offer{ID: "load", Text: strings.Repeat("a long explanation ", 10), Tone: ui.Failure})
	d.resize(80, 24).sees("a long explanation", "One", "Two", "Three").fits()
}
