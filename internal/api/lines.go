package api

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"net/http"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Lines yields the lines of JSON Lines input that are not blank, each in memory
// of its own. A line past BodyBytes is cut just past it, so that Service.Line
// refuses it and memory stays bounded. A read error ends the sequence, as does
// JSON that is laid out over several lines.
func (l Limits) Lines(r io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		// Windows PowerShell redirects output as UTF-16 with a byte-order mark.
		reader := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), 64<<10)
		for isFirst := true; ; {
			line, err := readLine(reader, l.BodyBytes()+1)
			if err != nil && !errors.Is(err, io.EOF) {
				yield(nil, err)
				return
			}
			content := bytes.TrimSpace(line)
			if isFirst && opensDocument(content, reader) {
				yield(nil, NewProblem(http.StatusBadRequest, "malformed_json", "",
					"it is a JSON array or indented JSON, not JSON Lines; put each request on one line, as jq -c '.[]' does for an array and jq -c . for an object"))
				return
			}
			if isFirst = isFirst && len(content) == 0; len(content) > 0 && !yield(line, nil) || err != nil {
				return
			}
		}
	}
}

// opensDocument tells a line that starts an array of requests or an indented one.
func opensDocument(line []byte, following *bufio.Reader) bool {
	if string(line) == "{" {
		_, err := following.Peek(1)
		return err == nil
	}
	rest, isArray := bytes.CutPrefix(line, []byte("["))
	rest = bytes.TrimSpace(rest)
	return isArray && (len(rest) == 0 || rest[0] == '{')
}

// readLine reads a whole line and keeps at most keep bytes of it.
func readLine(reader *bufio.Reader, keep int64) ([]byte, error) {
	var line []byte
	for {
		piece, err := reader.ReadSlice('\n')
		piece = bytes.TrimSuffix(piece, []byte("\n"))
		line = append(line, piece[:min(int64(len(piece)), keep-int64(len(line)))]...)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}
