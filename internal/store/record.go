package store

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"fmt"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// Record is a saved summary or timeline.
type Record = api.Saved

// A format is stored beside each record. Both are a Record as gzipped JSON, with
// the names that the files in testdata spell out. A timeline has its own so that
// a release which knows only summaries says so. A wire field may be added. To
// rename, retype or remove one, add a format and a fixture, and have decode
// convert the old.
const (
	summaryFormat  = 1
	timelineFormat = 2
)

func formatOf(record Record) int {
	if record.Timeline != nil {
		return timelineFormat
	}
	return summaryFormat
}

func encode(record Record) ([]byte, error) {
	var body bytes.Buffer
	zipper := gzip.NewWriter(&body)
	if err := json.NewEncoder(zipper).Encode(record); err != nil {
		return nil, err
	}
	err := zipper.Close()
	return body.Bytes(), err
}

// textBytes estimates a record's text from the size at the end of a gzip stream.
// The text is there twice: in the request, and sentence by sentence in the reply.
func textBytes(body []byte) int64 {
	if len(body) < 4 {
		return 0
	}
	return int64(binary.LittleEndian.Uint32(body[len(body)-4:])) / 2
}

func decode(format int, body []byte) (Record, error) {
	var record Record
	if format != summaryFormat && format != timelineFormat {
		return record, fmt.Errorf("the record was %w: its format is %d, and this release knows up to %d", ErrNewer, format, timelineFormat)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return record, err
	}
	decoder := json.NewDecoder(unzipped)
	decoder.UseNumber() // a numeric id keeps all of its digits
	err = decoder.Decode(&record)
	return record, err
}
