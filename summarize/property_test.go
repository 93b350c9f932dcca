package summarize_test

import (
	"errors"
	"flag"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

// anyText mixes arbitrary Unicode and bytes with the pieces that rules look for.
func anyText() *rapid.Generator[string] {
	pieces := rapid.OneOf(
		rapid.String(),
		rapid.Map(rapid.SliceOfN(rapid.Byte(), 0, 4), func(b []byte) string { return string(b) }),
		rapid.SampledFrom(strings.Split(quarryWire+"\n"+quarryLocal, "\n")),
		rapid.SampledFrom(strings.Fields(`killed 12 15 people £3m 2-1 won March 4 per cent twenty hundred and not He said U.S. 港口 。 é`)),
		rapid.SampledFrom([]string{" ", " ", ". ", "\n", "\n\n", "\r\n", "-\n", `"`, "“", "? ", "(", "%", "\u00a0", "\u00ad", "\ufeff"}),
	)
	return rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(pieces, 0, 40).Draw(t, "pieces"), rapid.SampledFrom([]string{"", " "}).Draw(t, "glue"))
	})
}

func anyOptions(t *rapid.T) summarize.Options {
	o := summarize.Options{Detail: true, Language: rapid.SampledFrom([]string{"", "", "en", "fr", "ru", "hu", "zh"}).Draw(t, "language")}
	switch rapid.IntRange(0, 2).Draw(t, "unit") {
	case 0:
		o.Sentences = rapid.IntRange(1, 30).Draw(t, "sentences")
	case 1:
		o.Words = rapid.IntRange(1, 500).Draw(t, "words")
	default:
		o.Percent = rapid.Float64Range(1, 100).Draw(t, "percent")
	}
	o.Query = rapid.SampledFrom([]string{"", "", "quarry cliff", "港口"}).Draw(t, "query")
	return o
}

// visible drops what display text may change.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == '-' || r == '‐' {
			return -1
		}
		return r
	}, text)
}

func TestPropertiesHoldForAnyText(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "7", "rapid.checks": "600", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			_ = f.Value.Set(value)
		}
	}
	kept := summarize.New()
	rapid.Check(t, func(t *rapid.T) {
		articles, options := articlesOf(rapid.SliceOfN(anyText(), 1, 4).Draw(t, "texts")...), anyOptions(t)
		articles[0].Known = len(articles) > 2 && rapid.Bool().Draw(t, "known")
		r, err := summarize.Summarize(t.Context(), articles, options)
		if errors.Is(err, summarize.ErrNoText) {
			return
		}
		if err != nil || len(r.Summary) == 0 {
			t.Fatalf("error %v, result %+v", err, r)
		}
		if again, _ := kept.Summarize(t.Context(), articles, options); !reflect.DeepEqual(r, again) {
			t.Fatalf("a second run differs:\n%+v\n%+v", r, again)
		}
		checkSpans(t, articles, r)
		checkBudget(t, options, r)
		checkPins(t, articles, options, r)
		if _, err := kept.Stories(t.Context(), articles, options); err != nil {
			t.Fatalf("stories: %v", err)
		}
	})
}

func checkSpans(t *rapid.T, articles []summarize.Article, r *summarize.Result) {
	var spans []summarize.Sentence
	said := map[string]bool{}
	for _, s := range r.Summary {
		if said[s.Text] || articles[s.Article].Known {
			t.Fatalf("%s is repeated or known: %q", s.ID, s.Text)
		}
		said[s.Text] = true
		spans = append(append(spans, s.Sentence), s.Also...)
	}
	for _, d := range r.Differences {
		for _, side := range d.Sides {
			if spans = append(spans, side.Sentence); side.FigureStart < side.Start || side.FigureEnd <= side.FigureStart || side.End < side.FigureEnd {
				t.Fatalf("the figure is outside its sentence: %+v", side)
			}
		}
	}
	for _, s := range spans {
		if visible(articles[s.Article].Text[s.Start:s.End]) != visible(s.Text) || !slices.Contains(r.Articles[s.Article].Sentences, s) || !(s.Score >= 0 && s.Score <= 1) {
			t.Fatalf("%+v is not a span of its article", s)
		}
	}
}

func checkBudget(t *rapid.T, o summarize.Options, r *summarize.Result) {
	limit := o.Words
	for _, a := range r.Articles {
		limit += int(float64(a.Words)*o.Percent/100 + min(o.Percent, 1))
	}
	short := slices.Contains(codes(r), "fewer_sentences") || slices.Contains(codes(r), "nothing_new")
	switch {
	case o.Sentences > 0:
		if len(r.Summary) > o.Sentences || len(r.Summary) < o.Sentences && !short {
			t.Fatalf("%d sentences for %d, warnings %v", len(r.Summary), o.Sentences, codes(r))
		}
	case wordCount(r) > limit && (len(r.Summary) > 1 || !slices.Contains(codes(r), "over_length") && !short):
		t.Fatalf("%d words for %d, warnings %v", wordCount(r), limit, codes(r))
	}
}

// checkPins pins one span and excludes another, whatever they are.
func checkPins(t *rapid.T, articles []summarize.Article, o summarize.Options, r *summarize.Result) {
	var all []string
	for _, a := range r.Articles {
		for _, s := range a.Sentences {
			all = append(all, s.ID)
		}
	}
	pin, exclude := rapid.SampledFrom(all).Draw(t, "pin"), rapid.SampledFrom(all).Draw(t, "exclude")
	if pin == exclude {
		return
	}
	o.Pin, o.Exclude = []string{pin}, []string{exclude}
	r, err := summarize.Summarize(t.Context(), articles, o)
	if err != nil || !slices.Contains(ids(r), pin) || slices.Contains(ids(r), exclude) || o.Sentences > 0 && len(r.Summary) > o.Sentences {
		t.Fatalf("error %v, result %+v", err, r)
	}
}
