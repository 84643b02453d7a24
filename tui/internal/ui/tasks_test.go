package ui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestWritesAreCarriedOutInOrderEvenAfterTheUserLeaves(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	w := New(ctx, nil, nil, nil)
	left, diskFull := make(chan struct{}), errors.New("the disk is full")
	var written []int
	for i := range 50 {
		w.Write(func(ctx context.Context) error {
			<-left
			if ctx.Err() == nil {
				written = append(written, i)
			}
			return nil
		}, nil)
	}
	w.Keep(func(context.Context) error { return diskFull })
	leave()
	close(left)

	if err := w.Shutdown(); !errors.Is(err, diskFull) {
		t.Errorf("Shutdown = %v, want the error that no screen showed", err)
	}
	if len(written) != 50 || !slices.IsSorted(written) {
		t.Errorf("written: %v", written)
	}
}

func TestAWriteThatFailsIsShownAndNotTakenAsDone(t *testing.T) {
	w := New(t.Context(), nil, nil, nil)
	w.Write(func(context.Context) error { return errors.New("the store is read-only") }, func() { t.Error("done was called") })
	for w.Writing() && w.Wait() {
		w.RunPosted()
	}
	if notice, _, _ := w.Status(); notice != (Notice{"the store is read-only", Failure}) {
		t.Errorf("the notice is %+v", notice)
	}
}

func TestAPanicInTheBackgroundIsRaisedOnTheLoop(t *testing.T) {
	w := New(t.Context(), nil, nil, nil)
	Go(w, func(context.Context) (int, error) { panic("out of range") }, func(int, error) { t.Error("done was called") })
	defer func() {
		if report := fmt.Sprint(recover()); !strings.Contains(report, "out of range") || !strings.Contains(report, t.Name()) {
			t.Errorf("want the cause and where it arose, got %s", report)
		}
	}()
	w.Wait()
	w.RunPosted()
}
