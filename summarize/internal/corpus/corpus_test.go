package corpus_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

const (
	ferry  = "The ferry to Sorrey sailed again on Monday after six weeks of repairs. Fares are frozen until the spring."
	bakery = "A bakery in Ansel won the national prize for its rye bread. The owner has baked there for forty years."
)

func spelled(c *corpus.Corpus, i int32) (words []string) {
	text, _ := c.Text(i)
	for _, token := range c.Tokens.Row(i) {
		words = append(words, token.In(text))
	}
	return words
}

// Short articles have all their triples sampled, more than the first table holds.
func TestAReprintIsFoundAmongManyShortArticles(t *testing.T) {
	var texts []string
	for n := range 50 {
		texts = append(texts, fmt.Sprintf("It was on the %d of them that he had to be in %d of the rooms with %d of us.", n, n+100, n+200))
	}
	c := corpustest.New(t, append(texts, ferry, ferry)...)
	if got := c.Articles[51].Source; got != 50 {
		t.Errorf("the reprint's source is %d", got)
	}
}

func TestTokensPointIntoTheTextAsWritten(t *testing.T) {
	c := corpustest.New(t, "The harbour authority said that the old swing bridge would be sup-\nplanted by a tunnel,   in 2031.")
	want := "The|harbour|authority|said|that|the|old|swing|bridge|would|be|sup-\nplanted|by|a|tunnel|in|2031"
	if got := strings.Join(spelled(c, 0), "|"); got != want {
		t.Errorf("words %q", got)
	}
	if tokens := c.Tokens.Row(0); !tokens[15].Paused() || !tokens[16].Is(term.Number) || !tokens[3].Is(term.Speech) {
		t.Errorf("roles of %x", tokens)
	}
}

func TestASubsetIsTheCorpusOfItsArticles(t *testing.T) {
	part, err := corpustest.New(t, bakery, ferry, bakery, ferry).Subset(t.Context(), []int{1, 3})
	if err != nil {
		t.Fatal(err)
	}
	whole := corpustest.New(t, ferry, ferry)
	if !slices.Equal(part.Tokens.Items, whole.Tokens.Items) || !slices.Equal(part.Sentences, whole.Sentences) {
		t.Errorf("sentences %v, want %v", part.Sentences, whole.Sentences)
	}
	if part.Sources != 1 || part.Articles[1].Source != 0 {
		t.Errorf("%d sources: the reprint is not a copy", part.Sources)
	}
}

func TestManyCoresBuildWhatOneDoes(t *testing.T) {
	var texts []string
	for i := range 3000 {
		texts = append(texts, fmt.Sprintf("Pier %d opened in %d. %s", i, i%7, []string{ferry, bakery}[i%2]))
		if i%500 == 0 {
			texts = append(texts, "")
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := corpustest.New(t, texts...)
	runtime.GOMAXPROCS(3)
	many := corpustest.New(t, texts...)
	if len(one.Sentences) != 9000 || !slices.Equal(one.Sentences, many.Sentences) || !slices.Equal(one.Tokens.Items, many.Tokens.Items) {
		t.Errorf("%d and %d sentences, want 9000 equal ones", len(one.Sentences), len(many.Sentences))
	}
	for i := 1; i < len(many.Articles); i++ {
		if a := &many.Articles[i]; a.First != many.Articles[i-1].End || (a.First == a.End) != (a.Text == "") {
			t.Fatalf("article %d has the sentences from %d to %d", i, a.First, a.End)
		}
	}
}

func TestAnArticlesDayIsInItsOwnZone(t *testing.T) {
	late := time.Date(2024, 3, 4, 23, 30, 0, 0, time.FixedZone("", -8*3600))
	c, err := corpus.Build(t.Context(), []corpus.Input{{Input: read.Input{Text: ferry}, Published: late}}, term.NewCache(64))
	if err != nil || c.Articles[0].Day != time.Date(2024, 3, 4, 0, 0, 0, 0, time.UTC) {
		t.Errorf("day %v, error %v", c.Articles[0].Day, err)
	}
}
