package layout

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const (
	opening = "The ferry left the quay at nine with"
	closing = "forty cars and a load of hay on it."
)

// sheet sets rows down a page. Each may open with marks: "*" for bold, "`" for
// monospaced, "~" for another font, "+" for 4 points more, and "^" for no gap above.
// A tab is a wide gap, and "¶" is a paragraph of prose.
func sheet(rows ...string) Page {
	var glyphs []Glyph
	y := 0.0
	for row := range strings.SplitSeq(strings.ReplaceAll(strings.Join(rows, "\n"), "¶", opening+"\n^"+closing), "\n") {
		text := strings.TrimLeft(row, "*`~+^")
		count := func(mark string) int { return strings.Count(strings.TrimSuffix(row, text), mark) }
		size := float64(10 + 4*count("+"))
		y += float64(12 - 10*count("^"))
		for i, piece := range strings.Split(text, "\t") {
			for _, glyph := range glyphsOf([]drawn{{float64(170 * i), y, size, piece}}) {
				glyph.Font = Font{Family: uint32(count("~")), Face: Bold*Face(count("*")) | Monospaced*Face(count("`"))}
				glyphs = append(glyphs, glyph)
			}
		}
		y += size
	}
	return NewPage(glyphs)
}

// body is a page with rows amid its prose, where they are not taken for running heads.
func body(rows ...string) Page {
	margin := []string{opening, "^" + opening, "^" + opening, "^" + opening, "^" + closing}
	return sheet(slices.Concat(margin, rows, margin)...)
}

func TestHeadings(t *testing.T) {
	for name, test := range map[string]struct {
		pages []Page
		want  string
	}{
		"by size":                      {[]Page{body("++Boats", "¶", "+Hulls", "¶", "++Piers")}, "1 Boats|2 Hulls|1 Piers"},
		"by weight":                    {[]Page{body("*+Boats", "¶", "+Hulls")}, "1 Boats|2 Hulls"},
		"by number":                    {[]Page{body("*1 Boats", "*^1.1 Hulls", "¶", "*Thanks")}, "1 1 Boats|2 1.1 Hulls|1 Thanks"},
		"over two lines":               {[]Page{body("++Boats and", "++^Their Crews")}, "1 Boats and Their Crews"},
		"in bold alone":                {[]Page{body("*Boats", "¶", "*Piers")}, "1 Boats|1 Piers"},
		"not one bold line":            {[]Page{body("*Ines Holt")}, ""},
		"not a bold sentence":          {[]Page{body("*Keep off.", "¶", "*Hold on.")}, ""},
		"not bold terms or items":      {[]Page{body("+1 Boats", "*Keel", "¶", "*2 Mast")}, "1 1 Boats"},
		"not a formula":                {[]Page{body("+x = y (2)")}, ""},
		"not a chart's label":          {[]Page{body("*+1 Boats", "¶", "*+2 Piers", "¶", "~+Years", "¶", "*+3 Fares")}, "1 1 Boats|1 2 Piers|1 3 Fares"},
		"not the names on a cover":     {[]Page{sheet("++Harbour", "+Ines Holt"), body("+++Boats")}, "1 Harbour|2 Boats"},
		"not an author above the text": {[]Page{sheet("++Harbour", "+Ines Holt", "+1 Boats", "¶", "¶"), body("+2 Piers")}, "1 Harbour|2 1 Boats|2 2 Piers"},
		"with the label above them": {
			[]Page{body(), sheet("+Chapter 1", "++Boats", "¶", "¶"), body(), sheet("+Chapter 2", "++Piers", "¶", "¶"), body()}, "1 Chapter 1 Boats|1 Chapter 2 Piers"},
		"a number that is no page's": {[]Page{body(), sheet("+3\tFares", "¶", "¶"), body()}, "1 3 Fares"},
		"a number that is no note's": {[]Page{sheet("+++Boats", "+++^and", "+++^more", "+++^boats", "+5.1 Hulls", "¶", "¶", "¶"), body()}, "1 Boats and more boats|2 5.1 Hulls"},
	} {
		t.Run(name, func(t *testing.T) {
			doc := Document(test.pages)
			var got []string
			for i, heading := range doc.Headings {
				got = append(got, fmt.Sprint(doc.Levels[i], " ", heading))
			}
			if strings.Join(got, "|") != test.want {
				t.Errorf("headings = %q, want %q", got, test.want)
			}
		})
	}
}

func TestWhatIsNotProse(t *testing.T) {
	for name, test := range map[string]struct {
		rows []string
		want string
	}{
		"a listing":            {[]string{"Type this:", "`^sail --now"}, "Type this:"},
		"an address in a line": {[]string{"The times of all its sailings are at", "`^example.org/times"}, "The times of all its sailings are at example.org/times"},
		"dot leaders":          {[]string{"*1 Boats\t1", "Hulls . . . . . 2", "Masts and", "^sails ........ 3", "Index ....... iv"}, ""},
		"titled contents":      {[]string{"+Contents", "Boats\t1", "Piers\t4"}, ""},
		"a table of figures":   {[]string{"Boats\t1", "Piers\t4", "Buoys\t9"}, "Boats 1 Piers 4 Buoys 9"},
	} {
		t.Run(name, func(t *testing.T) {
			got := strings.NewReplacer(opening, "", closing, "").Replace(Document([]Page{body(test.rows...)}).Text)
			if got = strings.Join(strings.Fields(got), " "); got != test.want {
				t.Errorf("text = %q, want %q", got, test.want)
			}
		})
	}
}

func TestRunningHeadThatNamesTheChapter(t *testing.T) {
	var pages []Page
	for i := range 30 {
		pages = append(pages, sheet("Part "+string(rune('A'+i/3)), opening, "^"+opening, "^"+opening, "^"+opening, "^"+closing))
	}
	if text := Document(append(pages, sheet("iv"))).Text; strings.Contains(text, "Part") || strings.Contains(text, "iv") {
		t.Errorf("text = %q", text)
	}
}

func TestPageStarts(t *testing.T) {
	note, caption := []drawn{{0, 150, 7, "1 Local time."}}, []drawn{{0, 0, 7, "The quay"}}
	start := column(0, 20, "It was calm.", "The ferry left the quay at", "nine with forty cars and a")
	end := column(0, 20, "load of hay for the farms.")
	const calm, first, last = "It was calm.\n\n", "The ferry left the quay at nine with forty cars and a ", "load of hay for the farms."
	for name, test := range map[string]struct {
		pages []Page
		want  []string
	}{
		"inside a paragraph":     {[]Page{pageOf(start...), pageOf(end...)}, []string{calm + first, last}},
		"empty pages":            {[]Page{{}, pageOf(start...), {}, pageOf(end...), {}}, []string{"", calm + first, "", last, ""}},
		"a footnote on its page": {[]Page{pageOf(slices.Concat(start, note)...), pageOf(end...)}, []string{calm + "1 Local time.\n\n" + first, last}},
		"a caption on its page":  {[]Page{pageOf(start...), pageOf(slices.Concat(caption, end)...)}, []string{calm + first, last + "\n\nThe quay"}},
		"after struck letters": {
			[]Page{pageOf(column(0, 0, "The \u200B\u200B\u200B ferry left with a")...), pageOf(end...)}, []string{"The ferry left with a ", last}},
	} {
		t.Run(name, func(t *testing.T) {
			doc := Document(test.pages)
			var got []string
			for i, end := range append(slices.Clone(doc.Pages[1:]), len(doc.Text)) {
				got = append(got, doc.Text[doc.Pages[i]:end])
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("pages = %q, want %q", got, test.want)
			}
		})
	}
}
