package fakegithub

import (
	"net/http/httptest"
	"slices"
)

// A response serves one request, whenever it is called.
type response func() *httptest.ResponseRecorder

// delays are the two ways in which GitHub is out of step with itself: readings
// from a replica that is behind, and writes that land after their client gave up.
type delays struct {
	reading response
	// past holds what that reading would have shown before each write.
	past []*httptest.ResponseRecorder

	late        response
	landsBefore string
}

func (d *delays) read(behind int, reading response) *httptest.ResponseRecorder {
	d.reading = reading
	if behind == 0 || len(d.past) == 0 {
		return reading()
	}
	return d.past[max(len(d.past)-behind, 0)]
}

func (d *delays) hold(mutation string, write response) {
	d.landsBefore = mutation
	d.late = write
}

func (d *delays) write(r Request, write response) *httptest.ResponseRecorder {
	if slices.Contains(r.Mutations, d.landsBefore) {
		d.apply(d.late)
		d.landsBefore = ""
	}
	return d.apply(write)
}

func (d *delays) apply(write response) *httptest.ResponseRecorder {
	if d.reading != nil {
		d.past = append(d.past, d.reading())
	}
	return write()
}
