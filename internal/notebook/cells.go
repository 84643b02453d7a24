package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A line is a cell's heading or one line of its source.
type line struct {
	text   string
	number int // of the JSON line that holds it
	cell   int // from 1
}

// A reader walks a notebook's JSON and keeps count of its lines.
type reader struct {
	*json.Decoder
	content []byte
	counted int // the bytes whose line ends are in breaks
	breaks  int
	cells   int
	lines   []line
}

// maxLines is needed since one line of JSON can hold millions.
const maxLines = 200_000

var errNotNotebook = errors.New("not a notebook of format 4")

// readCells lists what is shown of a notebook, in the file's order.
func readCells(content []byte) ([]line, error) {
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	r := &reader{Decoder: json.NewDecoder(bytes.NewReader(content)), content: content}
	hasCells := false
	err := r.object(func(key any) error {
		if key != "cells" {
			return r.skip()
		}
		if hasCells {
			return errNotNotebook
		}
		hasCells = true
		return r.within('[', r.cell)
	})
	if err == nil && (!hasCells || r.More()) {
		err = errNotNotebook
	}
	return r.lines, err
}

// within calls each until the array or object that opens here is closed.
func (r *reader) within(opening json.Delim, each func() error) error {
	if token, err := r.Token(); err != nil || token != opening {
		return errNotNotebook
	}
	return r.rest(each)
}

func (r *reader) rest(each func() error) error {
	for r.More() {
		if err := each(); err != nil {
			return err
		}
		if len(r.lines) > maxLines {
			return fmt.Errorf("its cells have more than %d lines", maxLines)
		}
	}
	_, err := r.Token()
	return err
}

func (r *reader) object(value func(key any) error) error {
	return r.within('{', func() error {
		key, err := r.Token()
		if err != nil {
			return err
		}
		return value(key)
	})
}

func (r *reader) skip() error { return r.Decode(new(json.RawMessage)) }

func (r *reader) cell() error {
	r.cells++
	return r.object(func(key any) error {
		switch key {
		case "cell_type":
			var cellType string
			err := r.Decode(&cellType)
			r.add(heading(cellType))
			return err
		case "source":
			return r.source()
		}
		return r.skip()
	})
}

// heading is how editors mark a cell in a script.
func heading(cellType string) string {
	if cellType == "code" {
		return "# %%"
	}
	return "# %% [" + strings.ReplaceAll(cellType, "\n", " ") + "]"
}

// source reads one string, or a list of strings that may end anywhere in a line.
func (r *reader) source() error {
	var last strings.Builder // the line that the next string goes on with
	addText := func(text string) {
		for part := range strings.Lines(text) {
			if len(r.lines) > maxLines {
				return
			}
			if last.Len() == 0 {
				r.add("")
			}
			text, ended := strings.CutSuffix(part, "\n")
			last.WriteString(text)
			r.lines[len(r.lines)-1].text = last.String()
			if ended {
				last.Reset()
			}
		}
	}
	token, err := r.Token()
	if text, ok := token.(string); ok {
		addText(text)
		return nil
	}
	if err != nil || token != json.Delim('[') {
		return errNotNotebook
	}
	return r.rest(func() error {
		var text string
		err := r.Decode(&text)
		addText(text)
		return err
	})
}

// add shows a line that came from the string just read.
func (r *reader) add(text string) {
	offset := int(r.InputOffset())
	r.breaks += bytes.Count(r.content[r.counted:offset], []byte("\n"))
	r.counted = offset
	r.lines = append(r.lines, line{text, r.breaks + 1, r.cells})
}
