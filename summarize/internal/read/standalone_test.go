package read

import "testing"

// TestStandingAlone checks the last sentence of each text, which follows a lead.
func TestStandingAlone(t *testing.T) {
	const alone, needs, orphan, aside = "alone", "needs the one before", "orphan", "aside"
	for _, tc := range []struct{ name, code, text, want string }{
		{"named speaker", "en", `"We will rebuild it this year," Roy said.`, alone},
		{"named speaker in mid-quote", "en", `"We will rebuild," said Roy, "whatever it costs."`, alone},
		{"quoted phrase", "en", `Skippers call the pier 'the comb' because they see gaps.`, alone},
		{"pronoun speaker", "en", `"We will rebuild it this year," she said.`, needs},
		{"pronoun speaker of reported speech", "en", "The piles are rotten through, she said.", needs},
		{"no speaker", "en", `"We will rebuild it this year."`, orphan},
		{"no speaker, after its introduction", "en", "Roy said the board was ready.\n\"We will rebuild it this year.\"", needs},
		{"inside a quotation", "en", `Roy said: "It is gone. We will rebuild it this year."`, needs},
		{"running quotation past a caption", "en", "Roy said: 'It is gone.\nAll at sea: Roy on the pier\n'We will rebuild it this year.'", needs},
		{"quotation never closed", "en", "Roy said: \"It is gone.\n" + middle, alone},
		{"quotation left open", "en", `Roy said: "The whole north end is gone.`, aside},
		{"he added", "en", "He added that the ferry would still run.", needs},
		{"but that", "en", "But that will not satisfy the skippers.", needs},
		{"pronoun after an adverb", "en", "Now she wants the pier rebuilt in stone.", needs},
		{"pronoun before its name", "en", "When she saw the pier, Roy called the board.", alone},
		{"in addition", "en", "In addition, two cranes were damaged.", needs},
		{"in addition to", "en", "In addition to the pier, two cranes were damaged.", alone},
		{"this year", "en", "This year the board has spent nothing on repairs.", alone},
		{"empty it", "en", "It is the first time in ninety years that the harbour board has had to shut a pier.", alone},
		{"acronym like a pronoun", "en", "IT systems at the harbour also failed.", alone},
		{"lead-in to nothing", "en", "The board listed these three faults:", orphan},
		{"address", "en", "The survey is at https://example.org/pier for all to see.", aside},
		{"question", "en", "Who will pay for all of the repairs?", aside},
		{"first person", "en", "We walked along the quay at dawn.", aside},
		{"Spanish link", "es", "Sin embargo, el puerto seguirá abierto.", needs},
		{"Spanish tag with no subject", "es", "“Lo vamos a reconstruir”, añadió.", needs},
		{"French pronoun", "fr", "Il a ajouté que le port resterait ouvert.", needs},
		{"French pronoun after a quote", "fr", "« Nous allons tout reconstruire », a-t-elle déclaré.", needs},
		{"Russian pronoun", "ru", "Он добавил, что порт будет работать.", needs},
		{"Hungarian link", "hu", "Hozzátette, hogy a kikötő nyitva marad.", needs},
		{"dash with a speaker", "no", "– Vi skal bygge kaia opp igjen, sier Roy.", alone},
		{"dash with a pronoun", "sv", "– Vi ska bygga upp piren igen, säger hon.", needs},
		{"dash with no speaker", "sv", "– Vi ska bygga upp piren igen.", orphan},
	} {
		t.Run(tc.name, func(t *testing.T) {
			spans := mustRead(t, Input{Text: lines(lead, tc.text), Language: tc.code}).Spans
			got := alone
			switch last := spans[len(spans)-1]; {
			case last.Label != Story:
				got = last.Label.String()
			case last.Flags&Orphan != 0:
				got = orphan
			case last.Needs >= 0:
				got = needs
			case last.Flags&Aside != 0:
				got = aside
			}
			if got != tc.want {
				t.Errorf("got %s, want %s", got, tc.want)
			}
		})
	}
}

func TestLeans(t *testing.T) {
	for text, want := range map[string]Leans{
		"However, the ferry will still run.":              LeansLink,
		"In addition, she wants two new cranes.":          LeansLink | LeansPronoun,
		"But that will not satisfy the skippers.":         LeansLink | LeansPointer,
		"But the piles are rotten through, she said.":     LeansLink | LeansPronoun,
		"But this year the board has spent nothing.":      LeansLink,
		`"We will rebuild it this year," she said.`:       LeansPronoun,
		`"We will rebuild it this year."`:                 LeansSpeech,
		"The work on the\n\nPage 1 of 2\n\npier is late.": LeansCut,
		middle: 0,
	} {
		t.Run(text, func(t *testing.T) {
			spans := mustRead(t, Input{Text: lines(lead, text), Language: "en"}).Spans
			if got := spans[len(spans)-1].Leans; got != want {
				t.Errorf("got %05b, want %05b", got, want)
			}
		})
	}
}
