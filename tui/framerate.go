package tui

import (
	"reflect"

	tea "charm.land/bubbletea/v2"
)

// framesPerSecond is how often Bubble Tea looks for something to draw. It draws
// only what changed, and stops looking after half a second without a change.
const framesPerSecond = 1000

// raiseFrameRate lifts a new program past the 120 frames a second that
// tea.WithFPS allows, at which a key spends most of its time waiting for the
// next frame. Bubble Tea has no call that draws at once, so this sets a private
// field. Should that go, only speed is lost, and a test says so.
func raiseFrameRate(program *tea.Program) (raised bool) {
	field := reflect.ValueOf(program).Elem().FieldByName("fps")
	if field.Kind() != reflect.Int {
		return false
	}
	reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().SetInt(framesPerSecond)
	return true
}
