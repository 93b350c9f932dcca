package desk

import (
	"crypto/rand"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

// imported is what Box.Imported encodes: what an import knew of the text that it
// brought. It holds for that text alone, and goes when the text is replaced.
type imported struct {
	// Filled holds, by name, the details that the import gave. A field with any
	// other value was typed by the user. The script reads this too.
	Filled   map[string]string `json:"filled,omitempty"`
	Headings []string          `json:"headings,omitempty"`
	Captions []string          `json:"captions,omitempty"`
	Levels   []int             `json:"levels,omitempty"`
	// Pages are offsets, so they hold only while the text has the digest PagesOf.
	Pages   []int  `json:"pages,omitempty"`
	PagesOf string `json:"pages_of,omitempty"`
	// Time is the date in full, of which the box shows the day.
	Time string `json:"time,omitempty"`
	// Teaser is the length of a text that a paywall cut short. A longer one is the user's own.
	Teaser int `json:"teaser,omitempty"`
	// AssumedEncoding is set if the file named no encoding and is not UTF-8.
	AssumedEncoding bool `json:"assumed_encoding,omitempty"`
}

func importedOf(box components.Box) (known imported) {
	_ = json.Unmarshal([]byte(box.Imported), &known) // It is empty for a text that was typed.
	return known
}

// details gives the fields that a citation is made of, by name.
func details(box *components.Box) map[string]*string {
	return map[string]*string{"title": &box.Title, "source": &box.Source, "url": &box.URL, "published": &box.Published}
}

// withArticle puts an imported article in a box, in the place of any earlier one.
// The details that the user typed win, but for the link, which is the article's.
func withArticle(box components.Box, article api.Article) components.Box {
	article, earlier := withLineFeeds(article), importedOf(box).Filled
	known := imported{
		Filled: map[string]string{}, Headings: article.Headings, Captions: article.Captions, Levels: article.Levels,
		AssumedEncoding: article.AssumedEncoding,
	}
	if len(article.Pages) > 0 {
		known.Pages, known.PagesOf = article.Pages, digestOf(article.Text)
	}
	brought := details(&components.Box{Title: article.Title, Source: article.Source, URL: article.URL, Published: export.Day(article.Published)})
	for name, field := range details(&box) {
		if name == "url" || *field == earlier[name] || *field == "" {
			if *field = *brought[name]; *field != "" {
				known.Filled[name] = *field
			}
		}
	}
	if article.Published != *brought["published"] {
		known.Time = article.Published
	}
	if article.CutShort {
		known.Teaser = len(article.Text)
	}
	encoded, _ := json.Marshal(known) // Strings always encode.
	box.Text, box.Imported, box.Failure = article.Text, strings.TrimPrefix(string(encoded), "{}"), ""
	return box
}

// withLineFeeds ends an article's lines as a textarea does, so that its text comes
// back unchanged. Its pages move with their text.
func withLineFeeds(article api.Article) api.Article {
	if len(article.Pages) > 0 {
		text, pages := []rune(article.Text), make([]int, len(article.Pages))
		from, lost := 0, 0
		for i, start := range article.Pages {
			lost += strings.Count(string(text[from:start]), "\r\n")
			from, pages[i] = start, start-lost
			if start > 0 && text[start-1] == '\r' {
				from-- // The page may start within a pair.
			}
		}
		article.Pages = pages
	}
	article.Text = plain.WithLineFeeds(article.Text)
	return article
}

func articleOf(box components.Box) api.Article {
	known := importedOf(box)
	if known.Time != "" && box.Published == known.Filled["published"] {
		box.Published = known.Time
	}
	if known.Pages != nil && known.PagesOf != digestOf(box.Text) {
		known.Pages = nil
	}
	return api.Article{
		Text: box.Text, Title: box.Title, Source: box.Source, URL: box.URL, Published: box.Published,
		Headings: known.Headings, Captions: known.Captions, Known: box.Known, CutShort: hasText(box) && len(box.Text) <= known.Teaser,
		AssumedEncoding: known.AssumedEncoding && hasText(box), Levels: known.Levels, Pages: known.Pages,
	}
}

func newKey() string { return "k" + strings.ToLower(rand.Text()[:8]) }

// keyAt is the key of a box that came without one.
func keyAt(index int) string { return "k" + strconv.Itoa(index+1) }

func keysOf(boxes []components.Box) []string {
	keys := make([]string, len(boxes))
	for i, box := range boxes {
		keys[i] = box.Key
	}
	return keys
}

// names reports whether a word names a box. A form may give its index for its key.
func names(word string, box components.Box, index int) bool {
	return word == box.Key || word == strconv.Itoa(index)
}

func hasText(box components.Box) bool { return strings.TrimSpace(box.Text) != "" }

// hasArticle tells text from a link that waits to be read.
func hasArticle(box components.Box) bool { return hasText(box) && onlyLinks(box.Text) == nil }

// isUnread reports whether a box waits for the text at its link.
func isUnread(box components.Box) bool {
	return !hasText(box) && box.Failure == "" && strings.TrimSpace(box.URL) != ""
}

func isBlank(box components.Box) bool {
	return strings.TrimSpace(box.Text+box.Title+box.Source+box.URL+box.Published+box.Failure) == ""
}
