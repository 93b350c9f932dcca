package entity_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/entity"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
)

// lastMentions describes the mentions of the first article's last sentence as
// "words=title|name|role", or "words=?" without a referent.
func lastMentions(t *testing.T, texts ...string) string {
	c := corpustest.New(t, texts...)
	finder := annotate.New(c)
	words := func(p entity.Phrase) string { return c.Articles[p.Article].Text[p.Start:p.End] }
	last := c.Articles[0].End - 1
	text, _ := c.Text(last)
	var found []string
	for _, m := range finder.Mentions(last) {
		meaning := "?"
		if r := m.Referent; r != nil {
			meaning = fmt.Sprintf("%s|%s|%s", words(r.Title), words(r.Name), words(r.Role))
		}
		found = append(found, text[m.Start:m.End]+"="+meaning)
	}
	return strings.Join(found, "; ")
}

func TestMentions(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"a title":                 {"Work was led by former harbour master Odile Tarn. Rain fell all week. Tarn resigned in May.", "Tarn=former harbour master|Odile Tarn|"},
		"a role after the name":   {"Piet Orlo, a baker from Ansel, saw smoke. Rain fell all week. Orlo rang for help.", "Orlo=|Piet Orlo|a baker from Ansel"},
		"a title with a field":    {"Talks were opened by Secretary of State Ida Voss. Rain fell all week. Voss left early.", "Voss=Secretary of State|Ida Voss|"},
		"a writer's comment":      {"Crowds heard an angry President Ida Voss. Rain fell all week. Voss left early.", "Voss=President|Ida Voss|"},
		"a particle":              {"Troops back President Omar al-Karim. Rain fell all week. Al-Karim left early.", "Al-Karim=President|Omar al-Karim|"},
		"honours":                 {"A prize went to Ida Voss OBE. Rain fell all week. Voss left early.", "Voss=|Ida Voss|"},
		"a storm":                 {"Ships fled from Typhoon Mawe. Rain fell all week. Mawe weakened at sea.", "Mawe=Typhoon|Mawe|"},
		"a storm with a noun":     {"Ships fled from Typhoon Mawe. Rain fell all week. Towns braced for superstorm Mawe.", ""},
		"only in a heading":       {"Voters turn against Ida Voss\n\nRain kept many at home. Aides said Voss would not resign.", "Voss=|Ida Voss|"},
		"namesakes":               {"Ida Voss and her cousin Peter Voss own a mill. Rain fell all week. Voss denied fraud.", "Voss=?"},
		"a later namesake":        {"Police held Ida Voss. Voss denied fraud. A cousin, Peter Voss, paid bail. Voss went home.", "Voss=|Ida Voss|"},
		"a namesake's museum":     {"Crowds filled the Peter Voss Museum. Ida Voss cut a ribbon. Critics admired Voss.", "Voss=?"},
		"a company of that name":  {"Peter Voss founded Voss Holdings in 1990. Rain fell all week. Voss said sales had grown.", "Voss=?"},
		"a place":                 {"Talks opened in North Korea. Rain fell all week. Aid reached Korea by ship.", ""},
		"a family":                {"Peter Lund owns a mill. Rain fell all week. Neighbours praised the Lunds warmly.", ""},
		"a family's children":     {"Peter Lund owns a mill. Rain fell all week. Police questioned four Lund children.", ""},
		"an adjective":            {"Wealthy Norse loved amber. Rain fell all week. Divers raised a huge Norse warship.", ""},
		"a people":                {"Troops drove out Coastal Danes. Nobody helped the Danes. Courts punished crimes against Danes.", ""},
		"the end of a long name":  {"A study appeared in General Surgery. Rain fell all week. Editors left the Journal of Surgery.", ""},
		"a given name in two":     {"Chairman Kuen Wen spoke first. Rain fell all week. Reporters doubted Mei-ling Wen.", ""},
		"a maker's product":       {"Clerks rely on Calder Ledger. Rain fell all week. Worms attack Calder's widely used Ledger.", ""},
		"initials being defined":  {"Fines come from the Office of Water Safety (OWS). Rain fell all week. Farmers sued an office of water safety (OWS).", ""},
		"named in the sentence":   {"Rain fell all week. Ida Voss spoke, and nobody answered Voss.", ""},
		"defined initials":        {"Fines come from the Office of Water Safety (OWS). Rain fell all week. Farmers sued the OWS.", "OWS=|Office of Water Safety|"},
		"familiar initials":       {"Agents of the Federal Bureau of Investigation came. Rain fell all week. Farmers sued the FBI.", ""},
		"one possible pronoun":    {"Mayor Ida Voss opened a new pier. She promised a ferry.", "She=Mayor|Ida Voss|"},
		"the other gender":        {"Mayor Ida Voss met Peter Lund on a pier. She promised a ferry.", "She=Mayor|Ida Voss|"},
		"two possible":            {"Mayor Ida Voss met Anna Lund on a pier. She promised a ferry.", "She=?"},
		"an unnamed rival":        {"Mayor Ida Voss met a lawyer on a pier. She promised a ferry.", "She=?"},
		"an object is not enough": {"Crowds on a pier cheered Peter Lund. He promised a ferry.", "He=?"},
		"a pronoun explained":     {"Rain fell all week. Ida Voss said she would stay.", ""},
		"a description":           {"Shares in Calder Corp fell. Rain fell all week. The company cut jobs.", "company=?"},
		"a defined description":   {"Rain fell all week. The closure of two schools angered parents.", ""},
	} {
		if got := lastMentions(t, c.text); got != c.want {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func TestAnotherArticleMayGiveTheName(t *testing.T) {
	const bare = "A late goal settled a dull match. Fans cheered Varela at full time."
	if got := lastMentions(t, bare, "Victory saved coach Luis Varela from dismissal."); got != "Varela=coach|Luis Varela|" {
		t.Errorf("with one bearer: %q", got)
	}
	if got := lastMentions(t, `Rain fell all week. "Great, now we can sail," Peter Lund wrote.`, `Peter Lund said: "Great, now we can sail."`, "Thanks to Sealine Great, now we can go home."); got != "" {
		t.Errorf("a word that opens a quotation: %q", got)
	}
	const titled = "Crowds cheered President Varela. Rain fell all week. Varela left early."
	if got := lastMentions(t, titled, "A treaty was signed by Gov. Marco Varela in 1790."); got != "Varela=President|Varela|" {
		t.Errorf("with a namesake of another title: %q", got)
	}
	if got := lastMentions(t, bare, "Victory saved coach Luis Varela from dismissal.", "A goal by Marco Varela won it."); strings.Contains(got, "|") {
		t.Errorf("with two: %q", got)
	}
}
