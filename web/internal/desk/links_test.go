package desk

import (
	"strings"
	"testing"
)

func TestLinksAsPeopleTypeThem(t *testing.T) {
	const two = "https://example.org/a https://example.net/b"
	for name, c := range map[string]struct{ typed, want string }{
		"no scheme":          {"www.example.org/story", "https://www.example.org/story"},
		"no scheme or www":   {"news.example.co.uk/story?id=1", "https://news.example.co.uk/story?id=1"},
		"a local host":       {"127.0.0.1:8080/a localhost:81", "http://127.0.0.1:8080/a http://localhost:81"},
		"capitals":           {"HTTPS://example.org/A", "https://example.org/A"},
		"numbered":           {"1. https://example.org/a\n2)example.net/b", two},
		"bullets":            {"- https://example.org/a\n• https://example.net/b", two},
		"angle brackets":     {"<https://example.org/a>, <https://example.net/b>.", two},
		"commas":             {"https://example.org/a,https://example.net/b;", two},
		"Markdown":           {"[A story](https://example.org/a)\n\n\"https://example.net/b\"", two},
		"a comma of its own": {"https://example.org/a,1,2.html", "https://example.org/a,1,2.html"},
		"its own brackets":   {"(https://example.org/Ferry_(ship))", "https://example.org/Ferry_(ship)"},
		"a sentence":         {"See www.example.org for more.", ""},
		"a list, then prose": {"https://example.org/a\nThe ferry sailed.", ""},
		"a word":             {"Closed.", ""},
		"a number":           {"3.14", ""},
		"a file name":        {"report.txt", ""},
		"a mail address":     {"desk@example.org", ""},
	} {
		t.Run(name, func(t *testing.T) {
			if got := strings.Join(onlyLinks(c.typed), " "); got != c.want {
				t.Errorf("links = %q, want %q", got, c.want)
			}
		})
	}
}
