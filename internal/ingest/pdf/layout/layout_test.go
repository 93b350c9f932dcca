package layout

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// drawn is text set at a place, in letters half as wide as their size.
type drawn struct {
	x, y, size float64
	text       string
}

func pageOf(texts ...drawn) Page { return NewPage(glyphsOf(texts)) }

func glyphsOf(texts []drawn) []Glyph {
	var glyphs []Glyph
	for _, d := range texts {
		for i, r := range []rune(d.text) {
			left := d.x + float64(i)*d.size/2
			glyphs = append(glyphs, Glyph{Rune: r, Box: Box{left, d.y, left + d.size/2, d.y + d.size}})
		}
	}
	return glyphs
}

// column sets lines of 10 points, 12 apart.
func column(x, y float64, lines ...string) []drawn {
	var texts []drawn
	for i, text := range lines {
		texts = append(texts, drawn{x, y + 12*float64(i), 10, text})
	}
	return texts
}

func wantBlocks(t *testing.T, pages []Page, want ...string) {
	t.Helper()
	if got := strings.Split(Document(pages).Text, "\n\n"); !slices.Equal(got, want) {
		t.Errorf("blocks = %q\nwant %q", got, want)
	}
}

func TestColumnsAreReadByPlace(t *testing.T) {
	head := []drawn{{0, 0, 20, "Ferry sails again today"}}
	left := column(0, 40, "The ferry left the quay", "at nine with forty cars", "and a load of hay for a")
	right := column(130, 40, "farm on the far side of", "the island, and it came", "back before the sunset.")
	for name, texts := range map[string][]drawn{
		"drawn in order":      slices.Concat(head, left, right),
		"drawn from the last": slices.Concat(right, left, head),
		"drawn row by row":    {head[0], left[0], right[0], left[1], right[1], left[2], right[2]},
	} {
		t.Run(name, func(t *testing.T) {
			wantBlocks(t, []Page{pageOf(texts...)}, "Ferry sails again today",
				"The ferry left the quay at nine with forty cars and a load of hay for a farm on the far side of the island, and it came back before the sunset.")
		})
	}
}

func TestParagraphs(t *testing.T) {
	for name, test := range map[string]struct {
		texts []drawn
		want  []string
	}{
		"a short last line": {column(0, 0, "The ferry left the quay at", "nine.", "It came back before sunset."),
			[]string{"The ferry left the quay at nine.", "It came back before sunset."}},
		"a full line that ends a sentence": {column(0, 0, "The ferry left before nine.", "It came back before sunset."),
			[]string{"The ferry left before nine. It came back before sunset."}},
		"an indent": {append(column(0, 0, "The ferry left before nine."), drawn{10, 12, 10, "It came back before dusk."}),
			[]string{"The ferry left before nine.", "It came back before dusk."}},
		"authors above a small heading": {slices.Concat(column(0, 0, "Ines Holt Piet Orlo Ana Roy"), []drawn{{40, 20, 8, "Abstract"}}, column(0, 36, "The ferry left the quay at", "nine and came back at dusk.")),
			[]string{"Ines Holt Piet Orlo Ana Roy", "Abstract", "The ferry left the quay at nine and came back at dusk."}},
		"a capital in a smaller font": {[]drawn{{0, 0, 10, "The ferry of class "}, {95, -1, 8, "R"}, {99, 0, 10, " left the quay."}}, []string{"The ferry of class R left the quay."}},
		"bullets":                     {column(0, 0, "\uF0B7 rope for the ferry", "\uF0B7 paint for the hull"), []string{"• rope for the ferry", "• paint for the hull"}},
		"ligatures":                   {column(0, 0, "The ﬁrst oﬃcer ﬂed."), []string{"The first officer fled."}},
		"Japanese":                    {column(0, 0, "船は月曜日に運航を", "再開したと発表した。"), []string{"船は月曜日に運航を再開したと発表した。"}},
		"a dropped capital": {append([]drawn{{0, 0, 30, "T"}}, column(16, 1, "he ferry left the quay", "at nine and came back.")...),
			[]string{"The ferry left the quay at nine and came back."}},
		"a capital drawn last": {append(column(16, 1, "fter the storm it left", "at nine and came back."), drawn{0, 0, 30, "A"}),
			[]string{"After the storm it left at nine and came back."}},
		"a capital that is a word": {append(column(16, 1, "storm kept the steamer", "at the quay until ten."), drawn{0, 0, 30, "A"}),
			[]string{"A storm kept the steamer at the quay until ten."}},
		"a power and an index": {[]drawn{{0, 0, 10, "It holds 10"}, {55, -1, 6, "-6"}, {61, 0, 10, " g of CO"}, {101, 5, 6, "2"}, {104, 0, 10, " a litre."}},
			[]string{"It holds 10⁻⁶ g of CO₂ a litre."}},
		"line numbers": {slices.Concat(column(0, 0, "8", "9", "10"), column(30, 0, "The ferry left the quay at nine with", "forty cars and a load of hay for the", "farms on the far side of the island.")),
			[]string{"The ferry left the quay at nine with forty cars and a load of hay for the farms on the far side of the island."}},
		"a list's numbers": {slices.Concat(column(0, 0, "1", "2"), column(30, 0, "The ferry is to sail again in May.", "The pier is to be repaired by June.")),
			[]string{"1 The ferry is to sail again in May. 2 The pier is to be repaired by June."}},
		"a table": {[]drawn{{0, 0, 10, "Fare"}, {80, 0, 10, "Single"}, {160, 0, 10, "Return"}, {0, 12, 10, "Adult"}, {80, 12, 10, "£4"}, {160, 12, 10, "£7"}},
			[]string{"Fare Single Return", "Adult £4 £7"}},
	} {
		t.Run(name, func(t *testing.T) { wantBlocks(t, []Page{pageOf(test.texts...)}, test.want...) })
	}
}

func TestSentenceCrossesPagesWhole(t *testing.T) {
	furniture := func(number string) []drawn {
		return []drawn{{0, 0, 10, "Harbour news, sheet " + number}, {60, 200, 10, "- " + number + " -"}}
	}
	first := slices.Concat(furniture("1"), column(0, 40, "The ferry left the quay at", "nine with forty cars and a"), []drawn{{0, 150, 7, "1 Local time."}})
	second := slices.Concat(furniture("2"), column(0, 40, "load of hay for the farms."))
	wantBlocks(t, []Page{pageOf(first...), pageOf(second...)},
		"The ferry left the quay at nine with forty cars and a load of hay for the farms.", "1 Local time.")
}

func TestFootnoteInNearlyTheSameType(t *testing.T) {
	first := slices.Concat(column(0, 0, "The ferry left the quay at", "nine on Monday, with 412"), []drawn{{120, 11, 6, "3"}},
		[]drawn{{0, 40, 9.4, "3 As counted by the crew on"}, {0, 51, 9.4, "the quay"}})
	wantBlocks(t, []Page{pageOf(first...), pageOf(column(0, 0, "people and a load of hay.")...)},
		"The ferry left the quay at nine on Monday, with 412 people and a load of hay.", "3 As counted by the crew on the quay")
}

func TestRightToLeftIsReadByPlace(t *testing.T) {
	backward := func(text string) string {
		letters := []rune(text)
		slices.Reverse(letters)
		return string(letters)
	}
	for want, standing := range map[string]string{
		"وصل 1,200 راكب (أمس) مع North Lines اليوم.":  backward(" اليوم.") + "North Lines" + backward(" راكب )أمس( مع ") + "1,200" + backward("وصل "),
		"המחיר עלה 3.5% השנה.":                        backward(" השנה.") + "3.5%" + backward("המחיר עלה "),
		"The sign on the wall said مرحبا بكم to all.": "The sign on the wall said " + backward("مرحبا بكم") + " to all.",
	} {
		glyphs := glyphsOf([]drawn{{0, 0, 10, standing}})
		slices.Reverse(glyphs[:len(glyphs)/2])
		wantBlocks(t, []Page{NewPage(glyphs)}, want)
	}
}

func TestBrowserHeaderOnASinglePage(t *testing.T) {
	margins := []drawn{{0, 0, 8, "18/03/2024, 09:30"}, {0, 200, 8, "https://example.org/ferry"}, {200, 200, 8, "1/1"}}
	page := pageOf(append(margins, column(0, 40, "The ferry left the quay at", "nine with forty cars on it.")...)...)
	wantBlocks(t, []Page{page}, "The ferry left the quay at nine with forty cars on it.")
}

func TestTurnedPageWithAStamp(t *testing.T) {
	glyphs := glyphsOf(column(0, 0, "The ferry left the quay at", "nine with forty cars on it."))
	for i := range glyphs {
		glyphs[i].Box, glyphs[i].Angle = glyphs[i].turned(3), math.Pi/2
	}
	stamp := glyphsOf([]drawn{{-20, 30, 10, "DRAFT"}})
	wantBlocks(t, []Page{NewPage(append(glyphs, stamp...))}, "The ferry left the quay at nine with forty cars on it.")
}

func TestHyphensAtLineEnds(t *testing.T) {
	for name, test := range map[string]struct{ lines, want string }{
		"a word seen whole":            {"the harbour and the har-|bour", "the harbour and the harbour"},
		"a compound seen whole":        {"a tie-up, a tie-|up, a har-|bour", "a tie-up, a tie-up, a harbour"},
		"a capital after it":           {"the anti-|Ferry vote, a har-|bour", "the anti-Ferry vote, a harbour"},
		"halves that are words":        {"deck or side, deck-|side, a har-|bour", "deck or side, deck-side, a harbour"},
		"a text that divides no words": {"the flood-|prone quay", "the flood-prone quay"},
		"one half that is a word":      {"a flood, the flood-|prone har-|bour", "a flood, the flood-prone harbour"},
		"a prefix, where others part":  {"to re-|sign at the har-|bour", "to re-sign at the harbour"},
		"a word seen in another form":  {"resigned, to re-|sign at the har-|bour", "resigned, to resign at the harbour"},
		"figures":                      {"won 2-|1 at home", "won 2-1 at home"},
		"a dash between spaces":        {"it sailed -|late", "it sailed - late"},
	} {
		t.Run(name, func(t *testing.T) {
			var lines []line
			for text := range strings.SplitSeq(test.lines, "|") {
				lines = append(lines, line{text: text})
			}
			if got, _ := vocabularyOf(lines).join(lines); got != test.want {
				t.Errorf("text = %q, want %q", got, test.want)
			}
		})
	}
}
