package entity_test

import (
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
)

func TestMarkNames(t *testing.T) {
	for name, c := range map[string]struct{ text, names string }{
		"inside a sentence":       {"Rescuers reached Sorrey on Monday.", "Sorrey"},
		"a full name opens":       {"Ida Voss sailed home alone.", "Ida Voss"},
		"known from another use":  {"Voss sailed home alone. Nobody followed Voss there.", "Voss Voss"},
		"a common word opens":     {"Former Mayor Lind spoke first. She is a former nurse.", "Mayor Lind"},
		"a common word is quoted": {`The pilot said: "Water came in fast." The water rose all night.`, ""},
	} {
		corpus := corpustest.New(t, c.text)
		var names []string
		for i := range int32(len(corpus.Sentences)) {
			text, _ := corpus.Text(i)
			for _, token := range corpus.Tokens.Row(i) {
				if token.Name() {
					names = append(names, token.In(text))
				}
			}
		}
		if got := strings.Join(names, " "); got != c.names {
			t.Errorf("%s: names %q, want %q", name, got, c.names)
		}
	}
}
