package summarize_test

import (
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

// differences puts two sentences at the heads of two otherwise unlike articles.
func differences(t *testing.T, language, a, b string) (found []string) {
	t.Helper()
	articles := articlesOf(a, b)
	if language == "en" {
		articles[0].Text += " Traffic was diverted through the old town all afternoon. Shopkeepers brought out chairs and tea."
		articles[1].Text += " An inquiry will hear from witnesses in the autumn. Its chair has yet to be chosen."
	}
	r := runOn(t, summarize.Options{Sentences: 1, Pin: []string{"a1s1"}, Language: language}, articles)
	for _, d := range r.Differences {
		x, y := d.Sides[0], d.Sides[1]
		found = append(found, d.Kind+": "+articles[x.Article].Text[x.FigureStart:x.FigureEnd]+" / "+articles[y.Article].Text[y.FigureStart:y.FigureEnd])
	}
	if r.Summary[0].Differs != (found != nil) {
		t.Errorf("Differs = %v with differences %v", r.Summary[0].Differs, found)
	}
	return found
}

func TestDifferingFiguresAreCaught(t *testing.T) {
	for name, c := range map[string]struct{ a, b, want string }{
		"toll, reworded": {
			"At least 12 people were killed when a coach left the road near Varnes on Monday, police said.",
			"A coach crashed off the road near Varnes on Monday, killing fifteen people, said Mayor Lind.", "count: 12 / fifteen"},
		"toll without a noun": {
			"A gas explosion at the Orrel flour mill killed nine workers on Friday.",
			"The death toll from Friday's gas explosion at the Orrel flour mill has risen to 11.", "count: nine / 11"},
		"injured, with the dead agreed": {
			"The tram derailment in Selby left 4 people dead and 31 injured.",
			"Four people died and 46 were wounded in the Selby tram derailment.", "count: 31 / 46"},
		"both tolls": {
			"The mudslide at Korra killed 8 people and injured 20.",
			"The mudslide at Korra killed 10 people and injured 26.", "count: 8 / 10; count: 20 / 26"},
		"things counted": {
			"Marlen Foods will shut its herring cannery at a cost of 340 jobs.", "Closing the herring cannery means the loss of 410 jobs, Marlen Foods said.", "count: 340 / 410"},
		"money": {
			"Repairs to the sea wall will cost £3m, the council said.",
			"The council put the cost of the sea wall repairs at 5 million pounds.", "money: £3m / 5 million pounds"},
		"a slip of scale": {"The new pier will cost $6 million to build.", "The new pier will cost $6 billion to build.", "money: $6 million / $6 billion"},
		"a fine": {
			"The regulator fined Norda Water $2.5 million for the spill.", "Norda Water was fined $4 million over the spill.", "money: $2.5 million / $4 million"},
		"percent": {
			"Turnout in the island referendum was 61 percent.", "Officials said turnout in the referendum reached 68%.", "percent: 61 percent / 68%"},
		"score": {
			"Thornby beat Eskdale 3-1 in the county final.", "Eskdale lost the county final 2-1 to Thornby.", "score: 3-1 / 2-1"},
		"day": {
			"The viaduct will reopen to traffic on March 4.", "Engineers said the viaduct would reopen on 11 March.", "date: March 4 / 11 March"},
		"weekday": {
			"The nurses will begin their strike on Tuesday.", "Nurses are to begin the strike on Thursday.", "date: Tuesday / Thursday"},
		"year": {
			"The lighthouse was built in 1874 by convict labour.", "Convict labour built the lighthouse in 1882.", "date: 1874 / 1882"},
		"age": {"Police arrested a 34-year-old man at the depot.", "Police arrested a 51-year-old man at the depot.", "count: 34-year-old / 51-year-old"},
		"duration": {
			"The tunnel will stay closed for six weeks.", "The tunnel is to stay closed for ten weeks, engineers said.", "count: six / ten"},
	} {
		t.Run(name, func(t *testing.T) {
			want(t, "differences", differences(t, "en", c.a, c.b), strings.Split(c.want, "; ")...)
		})
	}
}

func TestDifferingFiguresInOtherLanguages(t *testing.T) {
	for language, c := range map[string]struct{ a, b, want string }{
		"es": {"El incendio del mercado dejó doce muertos.", "El incendio en el mercado causó 15 muertos.", "count: doce / 15"},
		"fr": {"Le nouveau pont coûtera 2,5 millions d'euros à la ville.", "La ville dit que le nouveau pont coûtera 4 millions d'euros.", "money: 2,5 millions d'euros / 4 millions d'euros"},
		"sv": {"Branden på sågverket förstörde 1 200 ton virke.", "Vid branden på sågverket förstördes 1 900 ton virke.", "count: 1 200 / 1 900"},
	} {
		t.Run(language, func(t *testing.T) { want(t, "differences", differences(t, language, c.a, c.b), c.want) })
	}
}

func TestFiguresThatRaiseNoAlarm(t *testing.T) {
	for name, c := range map[string][2]string{
		"digits and words":   {"The storm killed 12 people on the coast.", "The storm killed twelve people on the coast."},
		"compound words":     {"The storm destroyed 225 boats on the coast.", "The storm destroyed two hundred and twenty-five boats on the coast."},
		"money two ways":     {"The new pier will cost £3m to build.", "The new pier will cost 3 million pounds to build."},
		"rounded money":      {"The new pier will cost £3m to build.", "The new pier will cost £3.2 million to build."},
		"rounded count":      {"The flood damaged about 300 homes in the delta.", "The flood damaged 312 homes in the delta."},
		"a lower bound":      {"The flood damaged more than 200 homes in the delta.", "The flood damaged 240 homes in the delta."},
		"rounded percent":    {"Grain exports rose 5 percent this year.", "Grain exports rose 4.8 percent this year."},
		"two currencies":     {"The new pier will cost £3m to build.", "The new pier will cost $4m to build."},
		"dead and injured":   {"The blast at the depot killed 12 people.", "The blast at the depot injured 30 people."},
		"other nouns":        {"The flood damaged 40 schools in the delta.", "The flood damaged 90 bridges in the delta."},
		"other places":       {"The floods killed 12 people in Marlen.", "The floods killed 19 people in Osterby."},
		"other subjects":     {"Exports rose 5 percent in the second quarter.", "Imports rose 9 percent in the second quarter."},
		"other teams":        {"Thornby have 65 points after the derby.", "Eskdale have 58 points after the derby."},
		"other years":        {"An avalanche on the pass killed 6 climbers in 1998.", "An avalanche on the pass killed 9 climbers in 2011."},
		"a part":             {"The fire destroyed 40 houses in the valley.", "The fire destroyed another 15 houses in the valley."},
		"a range":            {"The strike could cancel 200 to 300 flights.", "The strike could cancel 250 flights."},
		"an update of both":  {"The ferry sinking killed 12 people.", "The toll from the ferry sinking rose from 12 to 15."},
		"a score reversed":   {"Thornby beat Eskdale 3-1 in the final.", "Eskdale lost 1-3 to Thornby in the final."},
		"a date two ways":    {"The viaduct will reopen on March 4.", "The viaduct will reopen on the 4th of March."},
		"days of reports":    {"The harbour will stay shut, police said on Monday.", "The harbour will stay shut, police said on Tuesday."},
		"times of day":       {"The ferry will sail from the north pier at 6 p.m. daily.", "The ferry will sail from the north pier at 9 p.m. daily."},
		"for and against":    {"Polls show that 40 percent of islanders want the bridge.", "Polls show that 55 percent of islanders do not want the bridge."},
		"a sum":              {"The air crash killed 21 people and 4 bystanders.", "The air crash killed 25 people."},
		"other measures":     {"Lorn Mills reported a yearly turnover of $900 million.", "Lorn Mills reported a yearly loss of $700 million."},
		"a narrower measure": {"Unemployment stood at 6 percent in the spring.", "Youth unemployment stood at 14 percent in the spring."},
		"level and change":   {"The bank rate rose to 4.5 percent in the spring.", "The bank rate rose by 2 percent in the spring."},
		"two dollars":        {"The new pier will cost US$3m to build.", "The new pier will cost NZ$5m to build."},
	} {
		t.Run(name, func(t *testing.T) { want(t, "differences", differences(t, "en", c[0], c[1])) })
	}
}

func TestAFigureChangedInAReprintIsCaught(t *testing.T) {
	r := run(t, summarize.Options{}, quarryWire, strings.Replace(quarryWire, "three weeks", "five weeks", 1))
	if len(r.Differences) != 1 || r.Differences[0].Sides[1].ID != "a2s3" || r.Articles[1].CopyOf != 0 {
		t.Errorf("differences = %+v", r.Differences)
	}
}

func TestFiguresAreReadPastAHyphenatedLineEnd(t *testing.T) {
	const wrapped = "The harbour authority said on Friday that the recon-\nstruction of the old pier will cost £3m and will be\nfinished before the herring season."
	want(t, "differences", differences(t, "en", wrapped, "Reconstruction of the old pier will cost £7m."), "money: £3m / £7m")
}

func TestEverySourceThatDisputesIsListed(t *testing.T) {
	r := run(t, summarize.Options{Sentences: 1, Pin: []string{"a3s1"}},
		"A landslide killed at least 12 people in Orsk Ford on Monday. Shopkeepers brought out chairs and tea.",
		"Twelve people died when mud and rock from a landslide buried Orsk Ford on Monday. An inquiry will hear witnesses.",
		"Fifteen people were killed on Monday by a landslide in Orsk Ford. Diggers worked under floodlights.")
	s := r.Summary[0]
	if s.Sources != 1 || len(s.Also) != 0 || len(s.DisputedBy) != 2 || s.DisputedBy[0].ID != "a1s1" || s.DisputedBy[1].ID != "a2s1" {
		t.Errorf("%d sources, also %v, disputed by %v", s.Sources, s.Also, s.DisputedBy)
	}
}

func TestAGrownTollIsAnUpdate(t *testing.T) {
	monday := time.Date(2024, 3, 4, 0, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		first, second time.Time
		update        bool
		firstSide     string
	}{
		"grown":    {monday.AddDate(0, 0, 2), monday, true, "a2s1"},
		"fallen":   {monday, monday.AddDate(0, 0, 2), false, "a1s1"},
		"same day": {monday, monday, false, "a1s1"},
		"undated":  {monday, time.Time{}, false, "a1s1"},
	} {
		t.Run(name, func(t *testing.T) {
			r := runOn(t, summarize.Options{Sentences: 1}, []summarize.Article{
				{Text: "The landslide in Orsk Ford killed 15 people. Diggers worked under floodlights.", Published: c.first},
				{Text: "Twelve people died in the Orsk Ford landslide. An inquiry will hear witnesses.", Published: c.second},
			})
			if len(r.Differences) != 1 || r.Differences[0].Update != c.update || r.Differences[0].Sides[0].ID != c.firstSide {
				t.Errorf("differences = %+v", r.Differences)
			}
		})
	}
}

func TestOppositeStatementsDiffer(t *testing.T) {
	for language, c := range map[string]struct{ a, b, want string }{
		"en": {"The council approved the stadium plan on Tuesday.", "On Tuesday the council rejected the plan for the stadium.", "statement: approved / rejected"},
		"es": {"El ayuntamiento aprobó el martes el plan del estadio.", "El ayuntamiento rechazó el plan del estadio el martes.", "statement: aprobó / rechazó"},
		"fr": {"Le conseil a approuvé mardi le projet de stade.", "Le conseil a rejeté le projet de stade mardi.", "statement: approuvé / rejeté"},
		"de": {"Der Stadtrat genehmigte am Dienstag den Bau des Stadions.", "Der Stadtrat genehmigte den Bau des Stadions am Dienstag nicht.", "statement: genehmigte / genehmigte"},
	} {
		t.Run(language, func(t *testing.T) { want(t, "differences", differences(t, language, c.a, c.b), c.want) })
	}
}
