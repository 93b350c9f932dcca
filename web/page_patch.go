package web

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
)

// patch lets a refresh leave out the sources that the browser already shows as
// they are. Laying out all their text again would take it longer than the rest
// of the refresh. It returns the digests to send as Form.Drawn, and marks the
// result as a patch if the earlier ones allow it.
func patch(result *components.Result, drawn string) string {
	frame := []any{result.Split, result.Abridged}
	digests := make([]string, 1, 1+len(result.Sources))
	for _, source := range result.Sources {
		frame = append(frame, source.Label)
		source.Share = 0 // It is drawn in the summary's pane.
		digests = append(digests, digestOf(source))
	}
	digests[0] = digestOf(frame)
	if before := strings.Fields(drawn); len(before) == len(digests) && before[0] == digests[0] {
		result.Patch = true
		for i := range result.Sources {
			result.Sources[i].Unchanged = before[i+1] == digests[i+1]
		}
	}
	return strings.Join(digests, " ")
}

// digestOf digests a value that holds no pointers.
func digestOf(value any) string {
	sum := crc32.NewIEEE()
	_, _ = fmt.Fprint(sum, value) // A hash takes every write.
	return digest(sum.Sum32())
}
