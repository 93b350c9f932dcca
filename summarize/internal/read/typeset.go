package read

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/segment"
)

// wireMarks are the stand-ins that wire services and typewriters use.
var wireMarks = strings.NewReplacer(
	"```", "“‘", "``", "“", "'''", "’”", " _ ", " — ", " -- ", " — ", " --- ", " — ",
)

// Typeset returns a displayed sentence, or a stretch of one, as a typesetter
// would set it: with real quotation marks and dashes for their stand-ins, and
// without the note marks at its end. No word changes.
func Typeset(text string) string {
	text = segment.TrimNotes(text)
	if !strings.ContainsAny(text, "`_") && !strings.Contains(text, "''") && !strings.Contains(text, "--") && !strings.Contains(text, ",,") {
		return text
	}
	text = wireMarks.Replace(text)
	var out strings.Builder
	single := strings.Contains(text, "“‘") // a single quotation has opened
	for i := 0; i < len(text); i++ {
		before, rest := segment.LastRune(text[:i]), text[i:]
		free := before == 0 || segment.IsSpace(before) || strings.ContainsRune("([—“", before)
		switch {
		case strings.HasPrefix(rest, "''") && free && lang.InWord(segment.FirstRune(rest[2:])):
			out.WriteRune('“')
			i++
		case strings.HasPrefix(rest, "''"):
			out.WriteRune('”')
			i++
		case strings.HasPrefix(rest, ",,") && free:
			out.WriteRune('„')
			i += len(rest) - len(strings.TrimPrefix(rest[2:], " ")) - 1
		case rest[0] == '`' && free && !quotesCode(rest):
			out.WriteRune('‘')
			single = true
		case rest[0] == '\'' && single && !free:
			out.WriteRune('’')
		default:
			out.WriteByte(rest[0])
		}
	}
	return out.String()
}

// quotesCode reports whether the backtick that starts s is closed by another.
func quotesCode(s string) bool {
	n := strings.IndexByte(s[1:], '`')
	return n > 0 && s[n] != ' '
}
