package layout

import (
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

const pageNumberPattern = `(?:\d{1,4}|[ivxl]{1,6})$`

var (
	onlyPageNumber = lazy.Regexp(`^` + pageNumberPattern)
	dotLeaders     = lazy.Regexp(`(?:[.·…] ?){4} ?` + pageNumberPattern)
)

func isPageNumber(text string) bool { return onlyPageNumber().MatchString(text) }

// withoutContents drops each table of contents with its title: a run of rows that
// end in page numbers. A table of figures has no such title and no dot leaders.
func withoutContents(lines []line) (kept []line) {
	const fewestLeaders, mostBetween, tail = 3, 2, 24 // An entry may wrap.
	for len(lines) > 0 {
		end, leaders := 0, 0
		for i := 0; i < len(lines) && (i == 0 || end > 0 && i <= end+mostBetween); i++ {
			if text := lines[i].text; dotLeaders().MatchString(text[max(0, len(text)-tail):]) {
				end, leaders = i+1, leaders+1
			} else if lines[i].listsPage {
				end = i + 1
			}
		}
		switch {
		case end > 0 && len(kept) > 0 && plain.CueContents.Is(kept[len(kept)-1].text):
			kept = kept[:len(kept)-1]
		case leaders < fewestLeaders:
			end = max(end, 1)
			kept = append(kept, lines[:end]...)
		}
		lines = lines[end:]
	}
	return kept
}
