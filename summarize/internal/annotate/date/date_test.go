package date_test

import (
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

var wednesday = time.Date(2024, time.March, 6, 0, 0, 0, 0, time.UTC)

// found gives the dates of a text as "words=value", joined by semicolons.
func found(t *testing.T, language, text string, day time.Time) string {
	t.Helper()
	in := corpus.Input{Input: read.Input{Text: text, Language: language}, Published: day}
	c, err := annotate.Read(t.Context(), []corpus.Input{in}, term.NewCache(64))
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for i := range int32(len(c.Sentences)) {
		sentence, _ := c.Text(i)
		for _, d := range annotate.New(c).Time(i).Dates {
			all = append(all, sentence[d.Start:d.End]+"="+d.Value())
		}
	}
	return strings.Join(all, "; ")
}

func TestEnglishDatesResolve(t *testing.T) {
	for _, tc := range []struct{ name, text, want string }{
		{"past weekday", "The ferry sank on Friday.", "Friday=2024-03-01"},
		{"future weekday", "The ferry will sail again on Monday.", "Monday=2024-03-11"},
		{"two clauses", "The port said Monday that the quay would be opened on Friday.", "Monday=2024-03-04; Friday=2024-03-08"},
		{"verb after", "On Saturday, divers reached the wreck.", "Saturday=2024-03-02"},
		{"arranged", "The inquiry is due to open Tuesday.", "Tuesday=2024-03-12"},
		{"scheduled", "The owners have a hearing scheduled Tuesday.", "Tuesday=2024-03-12"},
		{"comma before the year", "The port burned in May, 1996.", "May, 1996=1996-05"},
		{"own day", "Divers reached the wreck Wednesday night.", "Wednesday night=2024-03-06"},
		{"day words", "It rained yesterday, and will freeze tonight and thaw tomorrow.", "yesterday=2024-03-05; tonight=2024-03-06; tomorrow=2024-03-07"},
		{"last night", "The quay flooded last night.", "last night=2024-03-05"},
		{"last weekday", "The quay flooded last Wednesday.", "last Wednesday=2024-02-28"},
		{"units", "Work began last year, stopped last month and resumes next year.", "last year=2023; last month=2024-02; next year=2025"},
		{"last month by name", "The quay flooded last March.", "last March=2023-03"},
		{"month of last year", "The quay flooded in February last year.", "February last year=2023-02"},
		{"past month", "The quay flooded in October.", "October=2023-10"},
		{"future month", "The quay will open in October.", "October=2024-10"},
		{"no year", "The quay flooded on Dec. 30 and again on the 2nd of January.", "Dec. 30=2023-12-30; 2nd of January=2024-01-02"},
		{"near date in a noun phrase", "Both parties prepared for the April 2 vote.", "April 2=2024-04-02"},
		{"weekday and date", "It opened on Monday, March 4, 2019, in the rain.", "Monday, March 4, 2019=2019-03-04"},
		{"digits", "The log ends on 2021-11-05 at noon.", "2021-11-05=2021-11-05"},
		{"year and count", "In 1998 the port was cleared by 2000 workers.", "1998=1998"},

		{"day or count", "In January 12 boats were lost.", ""},
		{"no tense", "The last strip, running in newspapers Monday, is a farewell.", ""},
		{"year given elsewhere", "The port burned on Oct. 19, 1993. Nobody called for help on Oct. 19.", "Oct. 19, 1993=1993-10-19"},
		{"put off", "The owners delayed the launch until Friday, and the inquiry to October.", ""},
		{"just past, but in the future tense", "The final will be played on March 1.", ""},
		{"a chronology's year", "1939: In June, the port is opened.", "1939=1939"},
		{"after a sentence on another year", "The port was built in 1961. It was opened on October 9.", "1961=1961"},
		{"a noun's date, nearer on the other side", "His rival in May's vote spoke first.", ""},
		{"no such day", "The quay flooded on 30 February 2023.", ""},
		{"wrong weekday", "The quay flooded on Friday, March 4.", ""},
		{"a length of time", "Fares doubled in the last year.", ""},
		{"another anchor", "The crew was paid the following Friday, and every Monday after.", ""},
		{"names", "The Sunday Times said that a letter to May was sent on Good Friday.", ""},
		{"modal verb", "The union may 4 times a year call a march.", ""},
		{"either way", "The owners agreed to meet the crew on Saturday.", ""},
		{"next day in the past tense", "The owners met the crew on Thursday.", ""},
		{"month of another year", "The port opened in 1990, and closed in June.", "1990=1990"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := found(t, "en", tc.text, wednesday); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestTheArticlesDay(t *testing.T) {
	for _, tc := range []struct {
		name, text string
		day        time.Time
		want       string
	}{
		{"none, no guess", "The ferry, built in May 1990, sank on Monday, 4 March.", time.Time{}, "May 1990=1990-05"},
		{"full dateline", "SORREY, March 5, 2024 (Coast Wire) - The ferry sank on Monday.", time.Time{}, "Monday=2024-03-04"},
		{"a line of its own", "Tuesday, March 5, 2024\n\nThe ferry sank on Monday.", time.Time{}, "Monday=2024-03-04"},
		{"two lines that differ", "Published March 5, 2024\nUpdated March 19, 2024\n\nThe ferry sank on Monday.", time.Time{}, ""},
		{"dateline without a year", "SORREY, March 5 (Coast Wire) - The ferry sank on Monday.", time.Time{}, ""},
		{"written the day before", "SORREY, March 5 (Coast Wire) - The ferry sank today.", wednesday, "today=2024-03-05"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := found(t, "en", tc.text, tc.day); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestOtherLanguagesResolveWhatNeedsNoTense(t *testing.T) {
	for _, tc := range []struct{ language, text, want string }{
		{"es", "El ferri, botado el 4 de mayo de 1990, se hundió ayer y no el lunes.", "4 de mayo de 1990=1990-05-04; ayer=2024-03-05"},
		{"fr", "Le port a fermé le 1er mars et rouvrira le mois prochain.", "1er mars=2024-03-01; mois prochain=2024-04"},
		{"de", "Die Fähre sank gestern und wurde am 4. Mai 1990 gebaut.", "gestern=2024-03-05; 4. Mai 1990=1990-05-04"},
		{"es", "El puerto cerró el lunes pasado por la tormenta.", "lunes pasado=2024-03-04"},
		{"pt", "O porto, aberto a 4 de maio de 1990, fechou ontem.", "4 de maio de 1990=1990-05-04; ontem=2024-03-05"},
		{"it", "Il porto ha chiuso ieri e riapre il 9 marzo.", "ieri=2024-03-05; 9 marzo=2024-03-09"},
		{"nl", "De haven ging gisteren dicht en opent op 9 maart.", "gisteren=2024-03-05; 9 maart=2024-03-09"},
		{"sv", "Hamnen stängde igår och öppnar den 9 mars.", "igår=2024-03-05; 9 mars=2024-03-09"},
		{"no", "Havnen ble stengt 4. mars på grunn av stormen.", "4. mars=2024-03-04"},
		{"ru", "Паром затонул 4 марта у берега.", "4 марта=2024-03-04"},
		{"hu", "A kompot 1990. május 4. óta használják.", "1990. május 4=1990-05-04"},
	} {
		t.Run(tc.language, func(t *testing.T) {
			if got := found(t, tc.language, tc.text, wednesday); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestWithoutADayOnlyFullDatesResolve(t *testing.T) {
	setting := annotate.New(corpustest.New(t, "The ferry sank on Monday and was raised on 9 March 2024.")).Time(0)
	if len(setting.Dates) != 1 || setting.Dates[0].Value() != "2024-03-09" || !setting.Undated {
		t.Errorf("got %+v", setting)
	}
}

func TestWording(t *testing.T) {
	first := time.Date(2024, time.April, 1, 0, 0, 0, 0, time.UTC)
	for _, tc := range []struct {
		language  string
		precision date.Precision
		withYear  bool
		want      string
	}{
		{"en", date.Day, false, "1 April"}, {"en", date.Day, true, "1 April 2024"}, {"en", date.Week, false, "week of 1 April"},
		{"en", date.Month, true, "April 2024"}, {"en", date.Year, false, "2024"}, {"es", date.Day, true, "1 de abril de 2024"},
		{"sw", date.Day, false, "2024-04-01"},
	} {
		t.Run(tc.want, func(t *testing.T) {
			if got := (date.Period{From: first, Precision: tc.precision}).Wording(lang.Get(tc.language), tc.withYear); got != tc.want {
				t.Errorf("got %q", got)
			}
		})
	}
}
