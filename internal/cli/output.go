package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/cli/go-gh/v2/pkg/jq"
	"github.com/cli/go-gh/v2/pkg/tableprinter"
	"github.com/spf13/cobra"

	"github.com/gh-grippy/gh-grippy/internal/report"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// An output prints a command's data for a person, or as JSON.
type output struct {
	env  *env
	json bool
	jq   string
}

// addOutput gives a command --json and --jq.
func addOutput(e *env, cmd *cobra.Command) *output {
	o := &output{env: e}
	cmd.Flags().BoolVar(&o.json, "json", false, "print JSON")
	cmd.Flags().StringVarP(&o.jq, "jq", "q", "", "filter the JSON with a jq `expression`")
	return o
}

func (o *output) wantsJSON() bool { return o.json || o.jq != "" }

// print writes value as JSON if that was asked for, and otherwise calls plain,
// which may be nil.
func (o *output) print(value any, plain func() error) error {
	switch {
	case o.wantsJSON():
		return o.printJSON(value, "  ")
	case plain == nil:
		return nil
	}
	return plain()
}

// printJSON writes one value, on one line if indent is empty.
func (o *output) printJSON(value any, indent string) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(report.Printable(value)); err != nil {
		return err
	}
	if o.jq == "" {
		_, err := io.WriteString(o.env.stdout, escapeHiddenCharacters(encoded.String()))
		return err
	}
	var filtered strings.Builder
	if err := jq.Evaluate(&encoded, &filtered, o.jq); err != nil {
		return fmt.Errorf("--jq: %w", err)
	}
	return o.env.printText(filtered.String())
}

// escapeHiddenCharacters escapes what JSON allows unescaped but a terminal obeys.
func escapeHiddenCharacters(encoded string) string {
	var out strings.Builder
	for _, r := range encoded {
		if _, unsafe := safetext.Symbol(r); !unsafe || r < unicode.MaxASCII {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

// printText writes a document: unchanged to a pipe or file, made safe to a terminal.
func (e *env) printText(text string) error {
	if e.terminal.IsTerminalOutput() {
		text = safetext.Block(text)
	}
	_, err := io.WriteString(e.stdout, text)
	return err
}

// printTable writes aligned columns to a terminal, and tab-separated ones
// without the header to anything else.
func (e *env) printTable(header []string, rows [][]string) error {
	if len(rows) == 0 {
		return nil
	}
	table := tableprinter.New(e.stdout, e.terminal.IsTerminalOutput(), e.width())
	table.AddHeader(header)
	for _, row := range rows {
		for _, cell := range row {
			table.AddField(safetext.Line(cell))
		}
		table.EndRow()
	}
	return table.Render()
}

// width is the terminal's, in cells.
func (e *env) width() int {
	if width, _, err := e.terminal.Size(); err == nil && width > 0 {
		return width
	}
	return 80
}

// each converts every item of a list.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
