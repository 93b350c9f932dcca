package summarize_test

import (
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

func TestANoteLeadsToItsSourceAndCanBeLeftOut(t *testing.T) {
	options := summarize.Options{Sentences: 1, Pin: []string{"a1s2"}}
	s := run(t, options, orchestra).Summary[0]
	if len(s.Notes) != 1 {
		t.Fatalf("notes %+v", s.Notes)
	}
	n := s.Notes[0]
	want(t, "note", []string{n.ID, n.Kind, orchestra[n.Start:n.End], n.Source.ID, orchestra[n.Source.Start:n.Source.End], s.Display[n.ShownStart:n.ShownEnd]},
		"a1s2w1", "person", "Ferreira", "a1s1", "Anouk Ferreira", "[Anouk]")
	omitting, plain := options, options
	omitting.OmitNotes, plain.Plain = []string{n.ID, "a9s9w9"}, true
	for _, o := range []summarize.Options{omitting, plain} {
		if s := run(t, o, orchestra).Summary[0]; s.Display != s.Text || s.Notes != nil {
			t.Errorf("%+v shows %q", o, s.Display)
		}
	}
}

func TestANoteNamesOnlyWhatTheSourceMakesCertain(t *testing.T) {
	const second = " The quay has been shut since a crane fell on it in the spring."
	for name, c := range map[string]struct{ id, text, shown string }{
		"here is the dateline's place": {"a1s2", "PORT SELBY, May 4 (Wire) -- The harbour will reopen in June, officials said here." + second, "said here [Port Selby]."},
		"here in a quotation":          {"a1s2", "PORT SELBY (Wire) -- \"Nothing has moved here for weeks,\" the harbour master said." + second, "moved here for"},
		"here after a noun":            {"a1s2", "PORT SELBY (Wire) -- Freight prices here have doubled within a year." + second, "prices here have"},
		"a dateline without a place":   {"a1s2", "(Wire) -- The harbour will reopen in June, officials said here." + second, "said here."},
		"a name in pasted links": {"a1s1", "Renwick, who ran the harbour for six years, said that the crane was unsafe." + second +
			" The board met Harbour ChiefMore storiesFerry fares rise for Kim Renwick: why is nobody talking?", "Renwick, who"},
	} {
		t.Run(name, func(t *testing.T) {
			r := run(t, summarize.Options{Sentences: 1, Pin: []string{c.id}}, c.text)
			if first := r.Summary[0].Display; !strings.Contains(first, c.shown) || strings.Count(first, "[") != strings.Count(c.shown, "[") {
				t.Errorf("got %q, want %q", first, c.shown)
			}
		})
	}
}

func TestAKnownLeadInIsMarked(t *testing.T) {
	const old = "Two freight trains were stranded by a rockfall at the Dunmarrow quarry."
	articles := articlesOf(old, old+" They were towed clear by a borrowed engine after nightfall. Dairy farmers fear that their milk will spoil in the tankers. Villagers blame years of blasting.")
	articles[0].Known = true
	r := runOn(t, summarize.Options{Sentences: 2, Pin: []string{"a2s2"}}, articles)
	want(t, "ids", ids(r), "a2s1", "a2s2")
	want(t, "known", []bool{r.Summary[0].Known, r.Summary[1].Known}, true, false)
}

func TestAStoryLeadsFromASentenceToItsArticle(t *testing.T) {
	stories, err := summarize.New().Stories(t.Context(), articlesOf(quarryWire, quarryLocal, orchestra), summarize.Options{})
	if err != nil || len(stories) != 2 {
		t.Fatal(len(stories), err)
	}
	last := stories[1]
	source, ok := last.Source(last.Result.Summary[0].Article)
	if _, other := last.Source(0); !ok || other || source.Words != len(strings.Fields(orchestra)) {
		t.Errorf("source %+v, found %v, another story's found %v", source, ok, other)
	}
}
