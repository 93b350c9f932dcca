package summarize_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

const charter = `Tarn Bay Mooring Charter

1. Purpose

This charter explains who may keep a boat in Tarn Bay, and on what terms. It replaces the rules of the old ferry company. Copies are kept at the harbour office.

2. Moorings

The board lets each mooring for one year at a time. Owners must inspect their chains before the first of April. A boat that drags its mooring is towed to the inner basin. Visitors may use the yellow buoys for three nights.

2.1 Fees

Owners pay by the length of the hull, in advance. A late payment carries interest after thirty days.

3. Fuel

Diesel is sold at the south pontoon on every weekday. Skippers must stop their engines while the tanks are filled. Any spill has to be reported to the harbour master at once.

4. Liability

THE BOARD IS NOT ANSWERABLE FOR ANY DAMAGE BY STORM OR THEFT. OWNERS MUST INSURE THEIR OWN BOATS.`

// outlineOf gives each heading with its number of sentences.
func outlineOf(r *summarize.Result) (sections []string) {
	for _, s := range r.Outline {
		sections = append(sections, fmt.Sprint(s.Heading.Text, "×", s.End-s.First))
	}
	return sections
}

func TestASentenceCitesItsSectionAndPage(t *testing.T) {
	article := summarize.Article{Text: charter, Pages: []int{0, strings.Index(charter, "in advance"), strings.Index(charter, "A late payment")}}
	places := map[string]string{}
	for _, s := range runOn(t, summarize.Options{Sentences: 20}, []summarize.Article{article}).Summary {
		places[s.Text[:10]] = fmt.Sprint(s.Section, ", ", s.Page)
	}
	want(t, "places", []string{places["Visitors m"], places["Owners pay"], places["A late pay"]}, "2. Moorings, 1", "2.1 Fees, 1", "2.1 Fees, 3")
}

func TestAnOutlineSpreadsItsLength(t *testing.T) {
	want(t, "by default", outlineOf(run(t, summarize.Options{Outline: true}, charter)), "1. Purpose×1", "2. Moorings×1", "3. Fuel×1", "4. Liability×1")
	for _, sentences := range []int{1, 3, 6, 9, 14} {
		r := run(t, summarize.Options{Outline: true, Sentences: sentences}, charter)
		if len(r.Summary) != sentences || len(r.Outline) != 4 || r.Outline[3].End != sentences || len(r.Warnings) > 0 {
			t.Errorf("%d sentences give %q and %v", sentences, outlineOf(r), r.Warnings)
		}
	}
	for _, limit := range []int{20, 45, 70, 120} {
		words := 0
		for _, s := range run(t, summarize.Options{Outline: true, Words: limit}, charter).Summary {
			words += s.Words
		}
		if words > limit || words < limit/2 {
			t.Errorf("a limit of %d gives %d words", limit, words)
		}
	}
}

func TestMoreAddsToOneSectionAndKeepsTheRest(t *testing.T) {
	for _, options := range []summarize.Options{{Outline: true}, {Outline: true, Words: 70}, {Outline: true, Sentences: 2}} {
		before := run(t, options, charter)
		for before.Outline[1].More {
			options.More = append(options.More, before.Outline[1].Heading.ID)
			after := run(t, options, charter)
			added := slices.DeleteFunc(slices.Clone(after.Summary), func(s summarize.Choice) bool { return slices.Contains(ids(before), s.ID) })
			if len(after.Summary) != len(before.Summary)+1 || len(added) != 1 || !strings.HasPrefix(added[0].Section, "2.") {
				t.Fatalf("%+v turns %q into %q", options, ids(before), ids(after))
			}
			before = after
		}
		if all := before.Outline[1]; all.End-all.First != 6 {
			t.Errorf("there is no more after %q", outlineOf(before))
		}
	}
}

func TestAnEditOfAnOutlineStaysInItsSection(t *testing.T) {
	shown := ids(run(t, summarize.Options{Outline: true}, charter))
	want(t, "pinned", ids(run(t, summarize.Options{Outline: true, Pin: shown[1:3]}, charter)), shown...)
	after := ids(run(t, summarize.Options{Outline: true, Exclude: shown[2:3]}, charter))
	if len(after) != 4 || after[2] == shown[2] || after[0] != shown[0] || after[1] != shown[1] || after[3] != shown[3] {
		t.Errorf("a drop turns %q into %q", shown, after)
	}
}

func TestAnOutlineOfNewsIsItsSummaryWithAWarning(t *testing.T) {
	r := run(t, summarize.Options{Outline: true, Sentences: 1}, orchestra)
	if r.Outline != nil || len(r.Summary) != 1 || len(r.Warnings) != 1 || r.Warnings[0].Code != summarize.WarnNoSections {
		t.Errorf("outline %v, warnings %v", r.Outline, r.Warnings)
	}
}

func TestAQueryFindsItsSection(t *testing.T) {
	for query, section := range map[string]string{"fees": "2.1 Fees", "liability": "4. Liability", "storm damage": "4. Liability"} {
		if r := run(t, summarize.Options{Sentences: 1, Query: query}, charter); r.Summary[0].Section != section || len(r.Warnings) > 0 {
			t.Errorf("%q gives %q and %v", query, texts(r), r.Warnings)
		}
	}
}

func TestADocumentOpensWithWhatItIs(t *testing.T) {
	const abstract = "Abstract\n\nBoats in Tarn Bay need a yearly mooring from the board. Their owners bear every risk.\n\n1. Purpose"
	if first := run(t, summarize.Options{Sentences: 2}, charter).Summary[0].Text; !strings.HasPrefix(first, "This charter explains") {
		t.Errorf("it opens with %q", first)
	}
	if r := run(t, summarize.Options{Sentences: 2}, strings.Replace(charter, "1. Purpose", abstract, 1)); r.Summary[0].Section != "Abstract" {
		t.Errorf("with an abstract it is %q", texts(r))
	}
}

func TestADocumentsOwnTermsGetNoNotes(t *testing.T) {
	text := strings.Replace(charter, "Copies are kept", "The Tarn Mooring Licence is personal. A Licence cannot be sold, and this Licence ends in March. Copies are kept", 1)
	for _, s := range run(t, summarize.Options{Sentences: 1, Pin: []string{"a1s6"}}, text).Summary {
		if !strings.HasPrefix(s.Text, "A Licence") || s.Display != s.Text {
			t.Errorf("shown as %q", s.Display)
		}
	}
}

func TestBeyondNewsTheConclusionLeads(t *testing.T) {
	for name, c := range map[string]struct{ text, first, never string }{
		"a paper": {`Introduction

Urban trees are widely planted to cool streets in summer. Previous studies have suggested that any tree cover lowers street temperature equally. Few surveys compare tree species on the same street.

Methods

Sensors recorded street temperature under four tree species for two summers. Each sensor hung three metres above the pavement.

Conclusion

We found that lime trees lower street temperature twice as much as other tree species. Cities could cool their streets at no extra cost.`, "We found", "Previous studies"},
		"a judgment": {`Background

The tenant rented a shop from the landlord under a ten-year lease. The trial court held that the landlord could end the lease without notice. The tenant appealed against that order in the spring.

Discussion

The lease requires written notice of every breach. No notice of any breach was ever sent to the shop.

Disposition

We hold that the landlord could not end the lease without written notice to the tenant. The case is returned for an award of damages.`, "We hold", "The trial court"},
		"a meeting": {`Yeah, I can hear you. Okay, can you see my screen? The warehouse move is the only item today. The warehouse lease runs out at the end of June.
Moving the stock takes about three weeks. We agreed to move the warehouse stock in the first week of May. Thanks, everyone.`, "We agreed", "hear you"},
	} {
		one, two := run(t, summarize.Options{Sentences: 1}, c.text), run(t, summarize.Options{Sentences: 2}, c.text)
		if !strings.HasPrefix(one.Summary[0].Text, c.first) || mentions(two, c.first) != 1 || mentions(two, c.never) != 0 {
			t.Errorf("%s: %q, and %q", name, texts(one), texts(two))
		}
	}
}

// BenchmarkDocument gives the time and memory for each page of a document that is made of papers, one a chapter.
func BenchmarkDocument(b *testing.B) {
	const pageBytes = 3000
	papers := sharedSet(b, "long-papers")
	for _, pages := range []int{30, 300} {
		var document summarize.Article
		for _, paper := range papers {
			a := paper.Articles[0]
			document.Text += a.Title + "\n\n" + a.Text + "\n\n"
			document.Headings, document.Levels = append(document.Headings, a.Title), append(document.Levels, 1)
			document.Headings, document.Levels = append(document.Headings, a.Headings...), append(document.Levels, slices.Repeat([]int{2}, len(a.Headings))...)
		}
		document.Text = document.Text[:pages*pageBytes]
		for _, outline := range []bool{false, true} {
			b.Run(fmt.Sprintf("pages=%d/outline=%v", pages, outline), func(b *testing.B) {
				run := summarize.New().Summarize
				var before, after runtime.MemStats
				for range 2 { // fills the cache of stems
					timed(b, run, []summarize.Article{document}, summarize.Options{})
				}
				runtime.ReadMemStats(&before)
				for b.Loop() {
					timed(b, run, []summarize.Article{document}, summarize.Options{Outline: outline})
				}
				runtime.ReadMemStats(&after)
				b.ReportMetric(b.Elapsed().Seconds()*1e3/float64(b.N*pages), "ms/page")
				b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/1e3/float64(b.N*pages), "KB/page")
			})
		}
	}
}

func TestAPersonInADocumentGetsANote(t *testing.T) {
	text := strings.Replace(charter, "Copies are kept", "Tavish Orlo drew the first chart. Orlo left his notes to the board. Orlo retired in the spring. Copies are kept", 1)
	sentences := run(t, summarize.Options{Detail: true}, text).Articles[0].Sentences
	at := slices.IndexFunc(sentences, func(s summarize.Sentence) bool { return strings.HasPrefix(s.Text, "Orlo retired") })
	want(t, "display", []string{run(t, summarize.Options{Sentences: 1, Pin: []string{sentences[at].ID}}, text).Summary[0].Display}, "[Tavish] Orlo retired in the spring.")
}
