package feed

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
)

// Blogging software adds a credit to each item of a feed: "The post TITLE appeared first on SITE."
var (
	creditStart = lazy.Regexp(`(?i)(?:the|this) (?:post|article|story|entry)|(?:der|dieser) (?:beitrag|artikel)|(?:l['’]|cet )article|(?:la|esta) entrada|el artículo|` +
		`o (?:post|conteúdo|artigo)|l['’]articolo|het (?:bericht|artikel)|inlägget|innlegget|indlægget|artykuł|сообщение`)
	creditEnd = lazy.Regexp(`(?i) (?:(?:appeared first|(?:first|originally) appeared|was (?:first|originally) (?:published|posted)) (?:on|at|in)|` +
		`erschien zuerst (?:auf|bei)|est apparu en premier sur|(?:aparece|apareció|se publicó) primero en|(?:aparece|apareceu) primeiro em|proviene da|` +
		`sembra essere il primo su|verscheen (?:het )?eerst op|dök först upp på|dukket først opp på|blev først udgivet på|pochodzi z serwisu|` +
		`появил[ио]сь сначала на) (.{1,100})$`)
)

// withoutCredit takes the credit out of the first or last lines of a text.
func withoutCredit(text, title, site string) string {
	const lastBlocks = 3
	blocks := strings.Split(text, "\n\n")
	for i, block := range blocks {
		if i == 0 || i >= len(blocks)-lastBlocks {
			blocks[i] = strings.TrimSpace(block[:creditAt(block, title, site)])
		}
	}
	return strings.Join(slices.DeleteFunc(blocks, func(block string) bool { return block == "" }), "\n\n")
}

// creditAt returns where a block's closing credit starts, or its length. A credit
// names the item, or stands alone and names the feed, since news can be worded so too.
func creditAt(block, title, site string) int {
	const longest = 500 // bytes
	from := max(0, len(block)-longest)
	starts := creditStart().FindAllStringIndex(block[from:], -1)
	if starts == nil {
		return len(block)
	}
	end := creditEnd().FindStringSubmatchIndex(block[from:])
	for _, start := range starts {
		if end == nil || start[1] > end[0] {
			break
		}
		named, publisher := plain.Letters(block[from+start[1]:from+end[0]]), plain.Letters(block[from+end[2]:])
		if named != "" && named == plain.Letters(title) || from+start[0] == 0 && publisher != "" && strings.HasPrefix(plain.Letters(site), publisher) {
			return from + start[0]
		}
	}
	return len(block)
}
