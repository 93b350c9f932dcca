package story

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
)

const (
	ferry1 = "The ferry Skarvik ran aground off Tolmen on Monday, and lifeboats took ninety passengers ashore. Tugs will try to refloat the Skarvik at high tide."
	ferry2 = "Lifeboats rescued ninety passengers from the Skarvik after the ferry ran aground near Tolmen. Divers are inspecting the hull before tugs refloat her."
	ferry3 = "Tugs failed to refloat the Skarvik on Tuesday. The ferry has been aground off Tolmen since lifeboats took off her passengers, and her hull is leaking."
	bakers = "Bakers in Orlow went on strike over night shifts, and the Orlow Guild warned of a shortage of bread. Talks about wages resume on Friday."
	comet  = "Astronomers at the Pellam Observatory photographed a green comet. Its tail will be visible through binoculars until spring."
)

func corpusOf(t *testing.T, texts ...string) (c *corpus.Corpus, unread, known []int32) {
	t.Helper()
	c = corpustest.New(t, texts...)
	for i, a := range c.Articles {
		if a.Known {
			known = append(known, int32(i))
		} else {
			unread = append(unread, int32(i))
		}
	}
	return c, unread, known
}

// quakes returns three reports of an earthquake, which differ from another's only in names.
func quakes(country, town string) []string {
	return []string{
		fmt.Sprintf("A strong earthquake shook %[1]s and flattened houses in %[2]s. Rescuers in %[1]s dug through rubble. Aftershocks continue across %[1]s.", country, town),
		fmt.Sprintf("Aftershocks rattled %[1]s as rescuers searched %[2]s for survivors of the earthquake. Hospitals in %[1]s are full. Tents are scarce in %[1]s.", country, town),
		fmt.Sprintf("Aid reached %[1]s two days after the earthquake. Survivors in %[2]s sleep in tents beside the rubble. Engineers are checking every dam in %[1]s.", country, town),
	}
}

func TestStories(t *testing.T) {
	for name, test := range map[string]struct {
		texts, labels []string
		want          string
	}{
		"events":                     {[]string{ferry1, bakers, ferry2, comet, ferry3}, nil, "[[0 2 4] [1] [3]]"},
		"like events":                {slices.Concat(quakes("Varesia", "Okun"), quakes("Dalmora", "Quill")), nil, "[[0 1 2] [3 4 5]]"},
		"known articles only attach": {[]string{"known|" + ferry1, "known|" + comet, bakers, ferry2}, nil, "[[2] [3 0]]"},
		"one word in common":         {[]string{"The harvest began early.", "A harvest of software bugs."}, nil, "[[0] [1]]"},
		"a label joins":              {[]string{bakers, ferry1, comet, ferry2}, []string{"x", "", "x", ""}, "[[0 2] [1 3]]"},
		"labels part":                {[]string{ferry1, ferry2}, []string{"x", "y"}, "[[0] [1]]"},
		"no label joins a label":     {[]string{ferry1, ferry2}, []string{"x", ""}, "[[0 1]]"},
		"a known article's label":    {[]string{ferry1, bakers, "known|" + ferry2}, []string{"x", "y", "y"}, "[[0] [1 2]]"},
	} {
		t.Run(name, func(t *testing.T) {
			c, unread, known := corpusOf(t, test.texts...)
			for i, label := range test.labels {
				c.Articles[i].Story = label
			}
			p := New(t.Context(), c, unread, known)
			p.Join(t.Context(), Likely)
			if got := fmt.Sprint(p.Stories(t.Context())); got != test.want {
				t.Errorf("stories %s, want %s", got, test.want)
			}
		})
	}
}

func TestStrays(t *testing.T) {
	for name, test := range map[string]struct {
		texts   []string
		want    []int32
		several bool
	}{
		"one story":           {[]string{ferry1, ferry2, ferry3}, nil, false},
		"one of three":        {[]string{bakers, ferry1, ferry2}, []int32{0}, true},
		"two of five":         {[]string{ferry1, bakers, ferry2, comet, ferry3}, []int32{1, 3}, true},
		"one against one":     {[]string{ferry1, bakers}, nil, true},
		"half is no majority": {[]string{ferry1, ferry2, bakers, comet}, nil, true},
		"outside the sample":  {append(slices.Repeat([]string{ferry1}, 3*sampled), comet), []int32{3 * sampled}, true},
	} {
		t.Run(name, func(t *testing.T) {
			c, unread, _ := corpusOf(t, test.texts...)
			if got, several := Strays(t.Context(), c, unread); !slices.Equal(got, test.want) || several != test.several {
				t.Errorf("strays %v, several %v", got, several)
			}
		})
	}
}

func TestHeadlineIsTheMostCentralTitle(t *testing.T) {
	c, _, _ := corpusOf(t, ferry1, ferry2, ferry3, "known|"+ferry1)
	for i, title := range []string{"A night to remember at high tide", "Ferry runs aground off Tolmen", "", "Skarvik ferry aground off Tolmen, lifeboats take passengers"} {
		c.Articles[i].Title, c.Articles[i].Headline = title, c.Keywords(title, int32(i))
	}
	if got := Headline(c, ""); got != "Ferry runs aground off Tolmen" {
		t.Errorf("headline %q", got)
	}
}

func TestHeadlineGivesNoOutdatedToll(t *testing.T) {
	c, _, _ := corpusOf(t, "The flood in Tolmen has killed 12 people.", "The flood in Tolmen has now killed 31 people.")
	for i, title := range []string{"Tolmen flood kills 12 people", "Divers search on"} {
		a := &c.Articles[i]
		a.Title, a.Headline, a.Published = title, c.Keywords(title, int32(i)), time.Date(2026, 3, 4+i, 0, 0, 0, 0, time.UTC)
	}
	if got := Headline(c, ""); got != "Divers search on" {
		t.Errorf("headline %q", got)
	}
	c.Articles[0].Published, c.Articles[1].Published = time.Time{}, time.Time{}
	if got := Headline(c, "The flood in Tolmen has now killed 31 people."); got != "Divers search on" {
		t.Errorf("without dates, headline %q", got)
	}
}

func TestHeadlineIsCut(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"short":            {"The council did not close the bridge.", "The council did not close the bridge"},
		"before a clause":  {"The council closed the old toll bridge after engineers found deep cracks in two of its piers.", "The council closed the old toll bridge"},
		"with a negation":  {"The council will not close the old bridge, which carries most of the heavy traffic into town.", "The council will not close the old bridge"},
		"a condition":      {"The old toll bridge will close its lanes on Monday unless the council finds money for repairs.", "The old toll bridge…"},
		"an attribution":   {"The harbour board's treasurer stole the pension fund on Monday, a dismissed clerk at the port claimed.", "The harbour board's treasurer…"},
		"a short title":    {"The naval tribunal cleared Cmndr. Roy of all the charges that followed the loss of his ship.", "The naval tribunal cleared Cmndr. Roy of all the charges…"},
		"a verb's object":  {"The regional schools board voted Tuesday to abolish homework for every pupil under the age of twelve.", "The regional schools board voted Tuesday to abolish homework for every pupil…"},
		"a list":           {"Inspectors visited farms in Orlow, Tolmen, the Downs, Pellam, Okun, Quill and nine other districts.", "Inspectors visited farms in Orlow, Tolmen, the Downs, Pellam, Okun…"},
		"a section's name": {"LOCAL NEWS\n\nThe council closed the bridge.", "The council closed the bridge"},
	} {
		t.Run(name, func(t *testing.T) {
			c, _, _ := corpusOf(t, test.text)
			if got := Headline(c, ""); got != test.want {
				t.Errorf("headline %q, want %q", got, test.want)
			}
		})
	}
}
