package web

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
)

// mostPatched is the number of paragraphs past which one swap of the whole
// result is quicker than a swap for each.
const mostPatched = 200

// patch lets a refresh leave out the source text that the browser already shows
// as it is. Laying it all out again would take longer than the rest of the
// refresh. It returns the digests to send as Form.Drawn: one for all but the
// paragraphs, then one for each. If the earlier ones allow it, the result
// becomes a patch.
func patch(result *components.Result, drawn string) string {
	frame := []any{result.Split, result.Abridged}
	var paragraphs []components.Paragraph
	for _, source := range result.Sources {
		paragraphs = append(paragraphs, source.Paragraphs...)
		count := len(source.Paragraphs)
		source.Paragraphs, source.Share = nil, 0 // The share is drawn with the summary.
		frame = append(frame, source, count)
	}
	digests := []string{digestOf(frame)}
	for _, paragraph := range paragraphs {
		digests = append(digests, digestOf(paragraph))
	}
	if before := strings.Fields(drawn); len(before) == len(digests) && before[0] == digests[0] {
		for i, paragraph := range paragraphs {
			if before[i+1] != digests[i+1] {
				result.Changed = append(result.Changed, paragraph)
			}
		}
		result.Patch = len(result.Changed) <= mostPatched
	}
	return strings.Join(digests, " ")
}

// digestOf digests a value that holds no pointers.
func digestOf(value any) string {
	sum := crc32.NewIEEE()
	_, _ = fmt.Fprint(sum, value) // A hash takes every write.
	return digest(sum.Sum32())
}
