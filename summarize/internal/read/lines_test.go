package read

import (
	"slices"
	"strings"
	"testing"
)

// report has one paragraph a line, with clutter between them.
var report = lines(
	lead+" Dr. Ana Roy of the Tarn Bay Harbour Trust - which owns it - said the U.S. Navy had offered divers.",
	"Washed away: Skipper Tom Vane (left) looks at what remains of the north pier",
	"'We have never seen waves like these,' Roy said. "+middle,
	"BOATS MOVED",
	ending+" The ferry to Great Holm will not run before 12 May.",
)

// hardWrap breaks each line of text at width columns.
func hardWrap(text string, width int, between string) string {
	var paragraphs []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		wrapped, column := "", 0
		for word := range strings.FieldsSeq(paragraph) {
			if column > 0 && column+1+len(word) > width {
				wrapped, column = wrapped+"\n", 0
			} else if column > 0 {
				wrapped, column = wrapped+" ", column+1
			}
			wrapped, column = wrapped+word, column+len(word)
		}
		paragraphs = append(paragraphs, wrapped)
	}
	return strings.Join(paragraphs, between)
}

func TestWaysOfSavingReadAlike(t *testing.T) {
	want := shown(report, mustRead(t, Input{Text: report}))
	if len(want) != 8 {
		t.Fatalf("the clean text has %d spans, want 8: %q", len(want), want)
	}
	for name, text := range map[string]string{
		"CRLF":                  strings.ReplaceAll(report, "\n", "\r\n"),
		"CR":                    strings.ReplaceAll(report, "\n", "\r"),
		"paragraph separators":  strings.ReplaceAll(report, "\n", "\u2029"),
		"blank lines":           strings.ReplaceAll(report, "\n", "\n \n"),
		"mark and indents":      "\ufeff\t" + strings.ReplaceAll(report, "\n", "  \n\t"),
		"double spaces":         strings.ReplaceAll(report, " ", "  "),
		"no-break spaces":       strings.ReplaceAll(report, " ", "\u00a0"),
		"wrapped narrow":        hardWrap(report, 34, "\n\n"),
		"wrapped as mail":       strings.ReplaceAll(hardWrap(report, 72, "\n\n"), "\n", "\r\n"),
		"wrapped without gaps":  hardWrap(report, 60, "\n"),
		"wrapped double-spaced": strings.ReplaceAll(hardWrap(report, 50, "\n"), "\n", "\n\n"),
	} {
		t.Run(name, func(t *testing.T) { wantSpans(t, Input{Text: text}, want...) })
	}
}

func TestFurnitureInMidSentence(t *testing.T) {
	const before = "The harbour board closed the north pier on Monday after a\nstorm tore away its railings. Engineers found that most of"
	const after = "the piles had rotted below the waterline and would have to\nbe replaced before winter."
	for name, between := range map[string]string{
		"footer between blank lines": "\n\nHarbour notes - Page 1 of 2\n\n",
		"footer on the next line":    "\nPage 1 of 2\n",
		"number and running header":  "\n7\n\fHarbour Notes\n",
		"advert":                     "\nAdvertisement\n",
	} {
		t.Run(name, func(t *testing.T) {
			text := before + between + after
			doc := mustRead(t, Input{Text: text})
			checkInvariants(t, text, doc)
			story := slices.DeleteFunc(slices.Clone(doc.Spans), func(s Span) bool { return s.Label != Story })
			if len(story) != 3 || story[1].Flags&Interrupted == 0 || story[2].Needs != 1 || text[story[2].Start:] != after {
				t.Errorf("got %q, %+v", shown(text, doc), doc.Spans)
			}
		})
	}
}

func TestListsAndTables(t *testing.T) {
	t.Run("bullets", func(t *testing.T) {
		wantSpans(t, Input{Text: lines(lead, "The board will:", "• mend the rail", "- paint the deck", "3. Test the lights", middle)},
			lead, "The board will:", "[no_words] •", "mend the rail", "[no_words] -", "paint the deck", "3. Test the lights", middle)
	})
	t.Run("rows of figures", func(t *testing.T) {
		rows := []string{lead, "May 3 Great Holm", "May 5 Little Holm", "May 9 Tarn Bay", "May 12 Skerry", middle}
		wantSpans(t, Input{Text: lines(rows...)}, rows...)
	})
	t.Run("long line that the format left unmarked", func(t *testing.T) {
		long := strings.TrimSuffix(lead, ".") + " and its lamps"
		wantSpans(t, Input{Text: lines("Pier shut", long, middle), Headings: []string{"Pier shut"}}, "[heading] Pier shut", long, middle)
	})
	t.Run("lines that the format marked", func(t *testing.T) {
		wantSpans(t, Input{Text: lines(lead, "It gets worse.", "Waves hit the pier.", middle), Headings: []string{"It gets worse."}, Captions: []string{"Waves hit the pier."}},
			lead, "[heading] It gets worse.", "[caption] Waves hit the pier.", middle)
	})
}

func TestTextWithoutPunctuation(t *testing.T) {
	for name, text := range map[string]string{
		"transcript": strings.Repeat("so we went down to the harbour and we saw the railing in the water ", 20),
		"notes":      lines("Pier closed since Monday", "Repairs to take six weeks", "Board meets again in May"),
		"one word":   "Harbour",
		"Thai":       strings.Repeat("ท่าเรือปิดเพราะพายุเมื่อวันจันทร์ ", 30),
		"no spaces":  strings.Repeat("港口周一因风暴关闭", 200),
	} {
		t.Run(name, func(t *testing.T) {
			doc := mustRead(t, Input{Text: text})
			checkInvariants(t, text, doc)
			for _, s := range doc.Spans {
				if s.Label != Story || s.End-s.Start > 420 || s.Needs >= 0 {
					t.Errorf("span %+v", s)
				}
			}
			if !doc.Unpunctuated {
				t.Error("not marked as unpunctuated")
			}
		})
	}
}

func TestDisplay(t *testing.T) {
	for _, tc := range []struct{ name, span, want string }{
		{"whitespace", "a \r\n b\u00a0c\td  e", "a b c d e"},
		{"broken word", "the har-\nbour and its rail- \r\n ings", "the harbour and its railings"},
		{"soft hyphen", "har\u00ad\nbour", "harbour"},
		{"known compounds", "a well-\nknown Oslo-\nbased firm", "a well-known Oslo-based firm"},
		{"word that only starts like a compound", "the long-\nest pier", "the longest pier"},
		{"prefix whose hyphen may change the word", "will re-\nsign", "will re-sign"},
		{"chain of hyphens", "state-of-\nthe-art", "state-of-the-art"},
		{"names and numbers", "Roy-\nVane won 3-\n1", "Roy-Vane won 3-1"},
		{"suspended hyphen", "pre-\nand post-war", "pre- and post-war"},
		{"Chinese", "港口周一因\n风暴关闭", "港口周一因风暴关闭"},
		{"dash", "the pier -\nnow shut", "the pier - now shut"},
		{"hyphen inside a line", "two- or three-day", "two- or three-day"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := Display(tc.span); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
	if n := testing.AllocsPerRun(10, func() { Display(lead) }); n != 0 {
		t.Errorf("%v allocations for a clean sentence", n)
	}
}
