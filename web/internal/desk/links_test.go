package desk

import (
	"strings"
	"testing"
)

func TestLinksAsPeopleTypeThem(t *testing.T) {
	const two = "https://example.org/a https://example.net/b"
	for name, c := range map[string]struct{ typed, want string }{
		"no scheme":            {"www.example.org/story", "https://www.example.org/story"},
		"no scheme or www":     {"news.example.co.uk/story?id=1", "https://news.example.co.uk/story?id=1"},
		"a local host":         {"127.0.0.1:8080/a localhost:81", "http://127.0.0.1:8080/a http://localhost:81"},
		"capitals":             {"HTTPS://example.org/A", "https://example.org/A"},
		"numbered":             {"1. https://example.org/a\n2)example.net/b", two},
		"bullets":              {"- https://example.org/a\n• https://example.net/b", two},
		"angle brackets":       {"<https://example.org/a>, <https://example.net/b>.", two},
		"commas":               {"https://example.org/a,https://example.net/b;", two},
		"Markdown":             {"[A story](https://example.org/a)\n\n\"https://example.net/b\"", two},
		"a comma of its own":   {"https://example.org/a,1,2.html", "https://example.org/a,1,2.html"},
		"its own brackets":     {"(https://example.org/Ferry_(ship))", "https://example.org/Ferry_(ship)"},
		"a headline above":     {"Ferry sails for the U.S.\r\n\r\nhttps://example.org/a", "Ferry sails for the U.S. https://example.org/a"},
		"a headline below":     {"https://example.org/a\nWill the ferry sail?", "Will the ferry sail? https://example.org/a"},
		"words before":         {"Read this: https://example.org/a", "Read this: https://example.org/a"},
		"a headline each":      {"Ferry sails - Example.com\nhttps://example.org/a\n\nChoir wins www.example.net", "Ferry sails - Example.com https://example.org/a Choir wins https://www.example.net"},
		"a site in a headline": {"Example.com buys the ferry", ""},
		"prose, then a link":   {"The ferry sailed at dawn.\nhttps://example.org/a", ""},
		"prose with no stops":  {strings.Repeat("and the ferry sailed on\n", 10) + "https://example.org/a", ""},
		"a sentence":           {"See www.example.org for more.", ""},
		"a list, then prose":   {"https://example.org/a\nThe ferry sailed.", ""},
		"a word":               {"Closed.", ""},
		"a number":             {"3.14", ""},
		"a file name":          {"report.txt", ""},
		"a mail address":       {"desk@example.org", ""},
	} {
		t.Run(name, func(t *testing.T) {
			var links []string
			for _, link := range onlyLinks(c.typed) {
				links = append(links, strings.TrimSpace(link.label+" "+link.address))
			}
			if got := strings.Join(links, " "); got != c.want {
				t.Errorf("links = %q, want %q", got, c.want)
			}
		})
	}
}
