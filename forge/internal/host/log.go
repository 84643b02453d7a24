package host

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const (
	logEndLines  = 40
	maxLogLine   = 1000
	logErrorMark = "##[error]"
)

// LogEnd returns the lines of an Actions or Azure Pipelines log up to its last error, or else its
// last lines. What follows the last error is only the job tidying up.
func LogEnd(log io.Reader) (string, error) {
	var recent, atError []string
	lines := bufio.NewReaderSize(log, maxLogLine)
	for continued := false; ; {
		line, cut, err := lines.ReadLine()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", err
		}
		if !continued {
			recent = append(recent[max(len(recent)-logEndLines+1, 0):], string(line))
			if strings.Contains(recent[len(recent)-1], logErrorMark) {
				atError = recent
			}
		}
		continued = cut
	}
	if atError != nil {
		recent = atError
	}
	return strings.Join(Convert(recent, plainLogLine), "\n"), nil
}

// plainLogLine drops the time stamp and the colours.
func plainLogLine(line string) string {
	stamp, text, _ := strings.Cut(strings.TrimPrefix(line, "\ufeff"), " ")
	if _, err := time.Parse(time.RFC3339Nano, stamp); err == nil {
		line = text
	}
	return strings.Replace(ansi.Strip(line), logErrorMark, "Error: ", 1)
}
