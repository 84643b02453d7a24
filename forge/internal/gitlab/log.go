package gitlab

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

const (
	logEndLines = 40
	maxLogLine  = 1000
)

// logNoise matches a line's time stamp, and the marks around a section.
var logNoise = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\d{4}-\d\d-\d\dT\S+Z [0-9a-f]{2}[OE][ +]|section_(start|end):\d+:[^\r]*(\r|$)`)
})

// logEnd returns the last lines of a job's script. What follows that section is
// only the runner tidying up.
func logEnd(log io.Reader) (string, error) {
	var recent []string
	lines := bufio.NewReaderSize(log, maxLogLine)
	for continued := false; ; {
		line, cut, err := lines.ReadLine()
		if err != nil && !errors.Is(err, io.EOF) {
			return "", err
		}
		endsScript := bytes.Contains(line, []byte("section_end:")) && bytes.Contains(line, []byte(":step_script"))
		if err != nil || endsScript {
			return strings.Join(host.Convert(recent, plainLogLine), "\n"), nil
		}
		if !continued {
			recent = append(recent[max(len(recent)-logEndLines+1, 0):], string(line))
		}
		continued = cut
	}
}

// plainLogLine keeps what a terminal would be left showing.
func plainLogLine(line string) string {
	line = strings.TrimRight(ansi.Strip(logNoise().ReplaceAllString(line, "")), "\r")
	return line[strings.LastIndex(line, "\r")+1:]
}
