package export

import (
	"cmp"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// Name is what the source at an index is called, on the page and in exports: its
// publisher, title, site, file or headline, or else its number.
func Name(index int, source api.Source) string {
	site := ""
	if address, err := url.Parse(source.URL); err == nil {
		site = strings.TrimPrefix(address.Hostname(), "www.")
	}
	return cmp.Or(oneLine(source.Source), oneLine(source.Title), site, fileName(source), Headline(source), "Article "+strconv.Itoa(index+1))
}

// Headline is a source's title, or else the heading that its text opens with. Only
// a detailed reply shows that.
func Headline(source api.Source) string {
	if title := oneLine(source.Title); title != "" {
		return title
	}
	for _, sentence := range source.Sentences {
		switch sentence.Excluded {
		case "heading":
			return oneLine(sentence.Text)
		case "":
			return ""
		}
	}
	return ""
}

// fileName leaves out the folders, which are the user's own business.
func fileName(source api.Source) string {
	_, name := path.Split(strings.ReplaceAll(source.File, `\`, "/"))
	return oneLine(name)
}

// LeftOut says why a summary does not draw on a source, or "" if it does.
func LeftOut(source api.Source) string {
	return cmp.Or(map[string]string{
		"stray":     "it is about another event",
		"no_story":  "it tells no story",
		"off_query": "it does not match the focus",
	}[source.Excluded], strings.ReplaceAll(source.Excluded, "_", " "))
}

// Day drops the time of day from an ISO 8601 date.
func Day(published string) string {
	day, _, _ := strings.Cut(published, "T")
	return day
}
