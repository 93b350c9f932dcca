package summarize_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

func TestOpensWithTheNewsAndSaysEachFactOnce(t *testing.T) {
	r := run(t, summarize.Options{}, quarryWire, quarryLocal)
	if len(r.Summary) != 5 || !strings.Contains(r.Summary[0].Text, "rockfall") {
		t.Errorf("summary = %q", texts(r))
	}
	for _, fact := range []string{"freight trains", "three weeks", "suspended blasting"} {
		if n := mentions(r, fact); n != 1 {
			t.Errorf("%q is told %d times in %q", fact, n, texts(r))
		}
	}
	want(t, "warnings", codes(r))
}

func TestLength(t *testing.T) {
	for name, c := range map[string]struct {
		options                summarize.Options
		sentences, least, most int
		warning                string
	}{
		"sentences":                {options: summarize.Options{Sentences: 3}, sentences: 3},
		"all, paraphrases too":     {options: summarize.Options{Sentences: 13}, sentences: 13},
		"more than there are":      {options: summarize.Options{Sentences: math.MaxInt}, sentences: 13, warning: "fewer_sentences"},
		"words are a ceiling":      {options: summarize.Options{Words: 60}, least: 45, most: 60},
		"percent of the story":     {options: summarize.Options{Percent: 50}, least: 85, most: 102},
		"more words than the text": {options: summarize.Options{Words: math.MaxInt}, least: 140, most: 205},
		"no sentence fits":         {options: summarize.Options{Words: 3}, sentences: 1, warning: "over_length"},
	} {
		t.Run(name, func(t *testing.T) {
			r := run(t, c.options, quarryWire, quarryLocal)
			if c.sentences > 0 && len(r.Summary) != c.sentences || c.most > 0 && (wordCount(r) < c.least || wordCount(r) > c.most) {
				t.Errorf("%d sentences, %d words", len(r.Summary), wordCount(r))
			}
			want(t, "warnings", codes(r), strings.Fields(c.warning)...)
		})
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for name, c := range map[string]struct {
		options summarize.Options
		option  string
	}{
		"negative length":   {summarize.Options{Sentences: -1}, "sentences"},
		"two lengths":       {summarize.Options{Sentences: 2, Words: 50}, "words"},
		"percent too high":  {summarize.Options{Percent: 101}, "percent"},
		"percent NaN":       {summarize.Options{Percent: math.NaN()}, "percent"},
		"language by name":  {summarize.Options{Language: "English"}, "language"},
		"malformed id":      {summarize.Options{Pin: []string{"s1"}}, "pin"},
		"no such article":   {summarize.Options{Exclude: []string{"a2s1"}}, "exclude"},
		"no such sentence":  {summarize.Options{Pin: []string{"a1s99"}}, "pin"},
		"pinned and barred": {summarize.Options{Pin: []string{"a1s2"}, Exclude: []string{"a1s2"}}, "pin"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := summarize.Summarize(t.Context(), articlesOf(quarryWire), c.options)
			if bad, ok := errors.AsType[*summarize.OptionError](err); !ok || bad.Option != c.option {
				t.Errorf("error = %v, want one about %s", err, c.option)
			}
		})
	}
}

func TestNoText(t *testing.T) {
	for name, articles := range map[string][]summarize.Article{
		"no articles": nil, "blank": articlesOf("", " \n"), "only marks": articlesOf("... !!!"),
		"only known": {{Text: quarryWire, Known: true}},
	} {
		if _, err := summarize.Summarize(t.Context(), articles, summarize.Options{}); !errors.Is(err, summarize.ErrNoText) {
			t.Errorf("%s: error = %v", name, err)
		}
	}
}

func TestCancelledContextIsTheError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := summarize.Summarize(ctx, articlesOf(quarryWire), summarize.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}

// fuse is a context that ends after it has been asked so many times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingAtAnyPointGivesNoPartialResult(t *testing.T) {
	articles := append(articlesOf(quarryWire, quarryLocal, quarryWire), summarize.Article{Text: orchestra, Known: true})
	options := summarize.Options{Words: 60, Query: "railway", Pin: []string{"a1s1"}, Detail: true}
	whole, s := runOn(t, options, articles), summarize.New()
	for n := 0; ; n++ {
		ctx := &fuse{t.Context(), n}
		r, err := s.Summarize(ctx, articles, options)
		if err == nil && !reflect.DeepEqual(r, whole) || err != nil && !errors.Is(err, context.Canceled) {
			t.Fatalf("after %d looks: result %v, error %v", n, r, err)
		}
		if _, err := s.Stories(&fuse{t.Context(), n}, articles, options); err == nil {
			return
		}
	}
}

func TestPinsAndExclusions(t *testing.T) {
	t.Run("a pin counts against the length", func(t *testing.T) {
		r := run(t, summarize.Options{Sentences: 2, Pin: []string{"a2s6"}}, quarryWire, quarryLocal)
		if len(r.Summary) != 2 || r.Summary[1].ID != "a2s6" || !r.Summary[1].Pinned || r.Summary[0].Pinned {
			t.Errorf("summary = %+v", r.Summary)
		}
	})
	t.Run("the rest does not repeat a pin", func(t *testing.T) {
		for _, pin := range []string{"a1s2", "a2s1"} {
			r := run(t, summarize.Options{Pin: []string{pin}}, quarryWire, quarryLocal)
			if r.Summary[0].ID != pin || mentions(r, "freight trains") != 1 {
				t.Errorf("pinning %s gives %v", pin, ids(r))
			}
		}
	})
	t.Run("clutter can be pinned", func(t *testing.T) {
		r := run(t, summarize.Options{Sentences: 2, Pin: []string{"a1s1"}}, quarryWire)
		want(t, "ids", ids(r), "a1s1", "a1s2")
		want(t, "reason", []string{r.Summary[0].Excluded}, "heading")
	})
	t.Run("pins past the length are kept", func(t *testing.T) {
		r := run(t, summarize.Options{Sentences: 1, Pin: []string{"a1s8", "a1s4", "a1s4"}}, quarryWire)
		want(t, "ids", ids(r), "a1s4", "a1s8")
		want(t, "warnings", codes(r), "over_length")
	})
	t.Run("a pin brings the sentence it needs", func(t *testing.T) {
		want(t, "ids", ids(run(t, summarize.Options{Sentences: 2, Pin: []string{"a1s7"}}, quarryWire)), "a1s6", "a1s7")
	})
	t.Run("an exclusion takes what needs it along", func(t *testing.T) {
		r := run(t, summarize.Options{Sentences: 20, Exclude: []string{"a1s6"}}, quarryWire)
		want(t, "ids", ids(r), "a1s2", "a1s3", "a1s4", "a1s5", "a1s8")
	})
}

func TestDependentSentenceFollowsTheOneItNeeds(t *testing.T) {
	seen := false
	for n := 1; n <= 13; n++ {
		chosen := ids(run(t, summarize.Options{Sentences: n, Query: "safety inspection"}, quarryWire, quarryLocal))
		if at := slices.Index(chosen, "a1s7"); at == 0 || at > 0 && chosen[at-1] != "a1s6" {
			t.Errorf("%d sentences: %v", n, chosen)
		} else if at > 0 {
			seen = true
		}
	}
	if !seen {
		t.Error("the dependent sentence was never chosen")
	}
}

func TestQuery(t *testing.T) {
	r := run(t, summarize.Options{Sentences: 1, Query: "What about the farmers' milk?"}, quarryWire, quarryLocal)
	want(t, "focused", ids(r), "a2s3")
	r = run(t, summarize.Options{Words: 15, Query: "bus replacements"}, quarryWire)
	want(t, "focused on one article", ids(r), "a1s8")
	r = run(t, summarize.Options{Sentences: 1, Query: "the railway signalman"}, quarryWire, quarryLocal)
	want(t, "focused on the rarer word", ids(r), "a1s4")
	r = run(t, summarize.Options{Query: "penguins"}, quarryWire, quarryLocal)
	want(t, "unmatched", ids(r), ids(run(t, summarize.Options{}, quarryWire, quarryLocal))...)
	want(t, "warnings", codes(r), "query_unmatched")
}

func TestOrderFollowsDatesAfterTheLead(t *testing.T) {
	articles := articlesOf(quarryWire, quarryLocal, orchestra)
	for i, day := range []int{9, 8, 7} {
		articles[i].Published, articles[i].Keep = time.Date(2030, 3, day, 0, 0, 0, 0, time.UTC), true
	}
	r := runOn(t, summarize.Options{Sentences: 4, Pin: []string{"a1s2", "a1s4", "a2s6", "a3s4"}}, articles)
	want(t, "ids", ids(r), "a1s2", "a1s4", "a3s4", "a2s6")
}

func TestWarningsAboutTheText(t *testing.T) {
	const french = "La crue de la rivière a coupé la route entre les deux villages. Les pompiers ont évacué les habitants dans la nuit."
	for name, c := range map[string]struct {
		texts []string
		code  string
	}{
		"mixed languages": {[]string{quarryWire, french}, "mixed_languages"},
		"no stemmer":      {[]string{"港口因大雾关闭了两天。渡轮公司表示，港口将在周五重新开放。"}, "unsupported_language"},
		"no punctuation":  {[]string{strings.ToLower(strings.NewReplacer(".", "", ",", "", "\n", " ", `"`, "").Replace(quarryLocal))}, "no_punctuation"},
		"unrelated":       {[]string{quarryWire, orchestra}, "unrelated_articles"},
	} {
		t.Run(name, func(t *testing.T) {
			if r := run(t, summarize.Options{Sentences: 2}, c.texts...); len(r.Summary) != 2 || !slices.Contains(codes(r), c.code) {
				t.Errorf("%d sentences, warnings %v", len(r.Summary), codes(r))
			}
		})
	}
}

func TestAccentFormsAndCaseRankAlike(t *testing.T) {
	const a = "Le préfet a fermé l'école après la tempête. Les élèves étudient à la mairie. La forêt voisine reste fermée."
	const b = "La tempête a arraché le toit de l'école. Le préfet promet une réouverture en février. Des élèves ont déblayé la cour."
	scores := func(b string) (all []float64) {
		for _, source := range run(t, summarize.Options{Detail: true, Language: "fr-CA"}, a, b).Articles {
			for _, s := range source.Sentences {
				all = append(all, s.Score)
			}
		}
		return all
	}
	want(t, "decomposed", scores(norm.NFD.String(b)), scores(b)...)
	want(t, "capitals", scores(strings.NewReplacer("tempête", "TEMPÊTE", "préfet", "Préfet").Replace(b)), scores(b)...)
}

func TestDetailExplainsTheRanking(t *testing.T) {
	r := run(t, summarize.Options{Detail: true}, quarryWire, quarryLocal)
	if len(r.Terms) < 5 || r.Terms[0].Weight != 1 {
		t.Fatalf("terms = %v", r.Terms)
	}
	for _, term := range r.Terms {
		if !strings.Contains(quarryWire+quarryLocal, term.Text) {
			t.Errorf("no source writes %q", term.Text)
		}
	}
	if !slices.ContainsFunc(r.Edges, func(e summarize.Edge) bool { return e.From == "a1s2" && e.To == "a2s1" && e.Weight > 0.7 }) {
		t.Errorf("the two leads are not linked in %v", r.Edges)
	}
	if plain := run(t, summarize.Options{}, quarryWire, quarryLocal); !reflect.DeepEqual(plain.Summary, r.Summary) || plain.Articles[0].Sentences != nil {
		t.Error("Detail changes the summary, or is always on")
	}
}

func TestOneSummarizerServesManyAtOnce(t *testing.T) {
	// The input is large enough to be read in parallel.
	articles := articlesOf(slices.Repeat([]string{quarryWire, quarryLocal, orchestra}, 100)...)
	alone, s := runOn(t, summarize.Options{}, articles), summarize.New()
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			if r, err := s.Summarize(t.Context(), articles, summarize.Options{}); err != nil || !reflect.DeepEqual(r, alone) {
				t.Errorf("result differs: %v", err)
			}
		})
	}
	callers.Wait()
}

func TestATeaserDoesNotOpen(t *testing.T) {
	r := run(t, summarize.Options{Sentences: 1}, "Old Maren was hanging out her washing when the ground began to hum.\n"+quarryLocal)
	want(t, "ids", ids(r), "a1s2")
}
