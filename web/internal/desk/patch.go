package desk

import (
	"fmt"
	"hash/crc32"
	"strconv"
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
	frame := []any{result.View == components.StoriesView, result.Abridged}
	var paragraphs []components.Paragraph
	for _, source := range result.Sources {
		paragraphs = append(paragraphs, source.Paragraphs...)
		count := len(source.Paragraphs)
		source.Paragraphs, source.Share = nil, 0 // The share is drawn with the summary.
		frame = append(frame, source, count)
	}
	digests := []string{digestOf(fmt.Sprint(frame))}
	for _, paragraph := range paragraphs {
		digests = append(digests, paragraphDigest(paragraph))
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

// paragraphDigest covers all that is drawn of a paragraph. Printing it with fmt
// would take a tenth of a refresh.
func paragraphDigest(paragraph components.Paragraph) string {
	var fields []string
	for _, line := range paragraph.Lines {
		fields = append(fields, line.ID, line.Token, line.Class(), line.Reason, line.Back, line.Stance)
		for _, part := range line.Parts {
			fields = append(fields, part.Text, strconv.FormatBool(part.Figure))
		}
	}
	return digestOf(strings.Join(fields, "\x00"))
}

func digestOf(text string) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(text))), 36)
}
