package api

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Lines yields the lines of JSON Lines input that are not blank, each in memory
// of its own. A line past BodyBytes is cut just past it, so that Service.Line
// refuses it and memory stays bounded. A read error ends the sequence.
func (l Limits) Lines(r io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		// Windows PowerShell redirects output as UTF-16 with a byte-order mark.
		reader := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), 64<<10)
		for {
			line, err := readLine(reader, l.BodyBytes()+1)
			if err != nil && !errors.Is(err, io.EOF) {
				yield(nil, err)
				return
			}
			if len(bytes.TrimSpace(line)) > 0 && !yield(line, nil) || err != nil {
				return
			}
		}
	}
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
