package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/verbatim-summarizer/verbatim/internal/feed"
)

// commandsTerminal reports whether a character would move the cursor, or turn
// the rest of a line around.
func commandsTerminal(r rune) bool { return unicode.IsControl(r) && r != '\n' || feed.TurnsText(r) }

// printable keeps a file's name or a site's words from commanding the terminal.
func printable(message string) string {
	return strings.Map(func(r rune) rune {
		if commandsTerminal(r) {
			return ' '
		}
		return r
	}, message)
}

// writeJSON escapes what printable would replace, so that nothing is lost.
func writeJSON(w io.Writer, reply any) error {
	var text, out bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(reply)
	for _, r := range text.String() {
		if commandsTerminal(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	if err == nil {
		_, err = out.WriteTo(w)
	}
	if err != nil {
		return fmt.Errorf("writing the reply: %w", err)
	}
	return nil
}
