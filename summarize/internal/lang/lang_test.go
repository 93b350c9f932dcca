package lang

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestDetect(t *testing.T) {
	const english = "The pier was closed on Monday and it will not open again before the summer. "
	for _, tc := range []struct{ name, want, text string }{
		{"English", "en", english},
		{"three English words", "en", "Storm shuts pier"},
		{"English with an accent", "en", "Café owners welcomed the plan."},
		{"English under a French banner", "en", "Nous utilisons des cookies sur ce site. " + strings.Repeat(english, 9)},
		{"Spanish", "es", "El muelle cerró el lunes por la tormenta y no abrirá hasta el verano."},
		{"French", "fr", "Le quai a été fermé lundi et ne rouvrira pas avant l’été."},
		{"Russian", "ru", "Причал закрыли в понедельник, и он не откроется до лета."},
		{"Swedish", "sv", "Piren stängdes i måndags och öppnar inte förrän till sommaren."},
		{"Norwegian", "no", "Kaia ble stengt mandag etter stormen og åpner ikke før til sommeren."},
		{"Hungarian", "hu", "A mólót hétfőn lezárták, és nyárig nem is nyitják meg."},
		{"Danish", "da", "Molen blev lukket mandag efter stormen og åbner ikke før sommer, siger havnen."},
		{"German", "de", "Der Steg wurde am Montag gesperrt und öffnet nicht vor dem Sommer."},
		{"German below a long rule", "de", strings.Repeat("=", 70) + "\nDer Steg wurde am Montag gesperrt und öffnet nicht vor dem Sommer."},
		{"Italian", "it", "Il molo è stato chiuso lunedì e non riaprirà prima della fine di maggio."},
		{"Portuguese", "pt", "O cais foi fechado na segunda-feira e não abre até ao verão."},
		{"Dutch", "nl", "De pier is maandag gesloten en gaat niet voor de zomer open."},
		{"Polish", "pl", "Molo zamknięto w poniedziałek i nie będzie otwarte przez całe lato."},
		{"Ukrainian", "uk", "Причал закрили у понеділок, і він не відкриється до літа."},
		{"Chinese with an acronym", "zh", "港口周一关闭，GPS系统也停止了工作。"},
		{"Japanese", "ja", "港は月曜日に閉鎖されました。"},
		{"Korean", "ko", "부두는 월요일에 폐쇄되었다."},
		{"Arabic", "ar", "أغلق الرصيف يوم أمس بعد عاصفة قوية."},
		{"Persian", "fa", "اسکله پس از یک طوفان شدید بسته شد."},
		{"Hindi", "hi", "बंदरगाह सोमवार को बंद कर दिया गया।"},
		{"Greek", "el", "Η προβλήτα έκλεισε τη Δευτέρα."},
		{"Swahili, which has no list", Unknown, strings.Repeat("Gati ilifungwa Jumatatu baada ya dhoruba kubwa kuharibu kingo zake. ", 4)},
		{"no letters", Unknown, "12 34"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := Detect(tc.text).Code; got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestFold(t *testing.T) {
	for _, tc := range []struct{ name, code, word, want string }{
		{"decomposed capitals", "fr", "E\u0301TE\u0301", "été"},
		{"elision", "fr", "L’Usine", "usine"},
		{"apostrophe inside a word", "fr", "aujourd'hui", "aujourd'hui"},
		{"possessive", "en", "Roy’s", "roy"},
		{"contraction", "en", "Don’t", "don't"},
		{"ligature and soft hyphen", "en", "ﬁsh\u00ading", "fishing"},
		{"subscript", "en", "CO₂", "co2"},
		{"yo", "ru", "Ещё", "еще"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := Get(tc.code).Fold(tc.word); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestStemsAndStopWords(t *testing.T) {
	for code, words := range map[string][3]string{
		"en": {"boats", "boat", "said"}, "es": {"barcos", "barco", "también"}, "fr": {"ports", "port", "aussi"},
		"ru": {"лодки", "лодка", "также"}, "sv": {"båtar", "båten", "också"}, "no": {"båter", "båten", "også"},
		"hu": {"hajók", "hajót", "szerint"}, "de": {"häfen", "hafen", "jedoch"}, "pt": {"barcos", "barco", "porém"},
		"it": {"barche", "barca", "inoltre"}, "nl": {"boten", "boot", "echter"},
	} {
		t.Run(code, func(t *testing.T) {
			l := Get(code)
			stop := func(word string) bool { return l.Class(word)&StopWord != 0 }
			if !l.Stemmed() || l.Stem(words[0]) != l.Stem(words[1]) || stop(words[0]) || !stop(words[2]) {
				t.Errorf("stems %q and %q; stop %v and %v", l.Stem(words[0]), l.Stem(words[1]), stop(words[0]), stop(words[2]))
			}
		})
	}
	if l := Get("sw"); l.Code != "sw" || l.Stemmed() || l.Stem("boats") != "boats" {
		t.Errorf("an unsupported language is %+v", l)
	}
}

// A word in another spelling than that of AppendLower, or too long, would never match.
func TestLexiconsAreWellFormed(t *testing.T) {
	for l := range All() {
		if l.Lines("") != nil || l.Setting("script") == "" {
			t.Errorf("%s has lines outside a section, or no script", l.Code)
		}
		for _, section := range slices.Concat(slices.Collect(maps.Keys(classSections)), roleSections[1:]) {
			for word := range l.Words(section) {
				if word != string(AppendLower(nil, word)) || len(word) > longestEntry {
					t.Errorf("%s: %q in section %q", l.Code, word, section)
				}
			}
		}
	}
	if scripts := theRoll().scripts; slices.ContainsFunc(scripts, func(s script) bool { return s.letters == nil }) || scripts[0].letters != unicode.Latin {
		t.Error("a script is not one of Unicode's, or Latin is not the first")
	}
}

func TestEveryStemmedLanguageHasTheMainLists(t *testing.T) {
	for code := range stemmers {
		for _, section := range []string{"stop", "month", "weekday", "speech", "pronoun", "link", "figure value", "figure casualty", "cue call", "cue head related"} {
			if Get(code).Lines(section) == nil {
				t.Errorf("%s lacks [%s]", code, section)
			}
		}
	}
}

func TestOneEntryHoldsAllThatIsKnownOfAWord(t *testing.T) {
	l := Get("en")
	if e := l.Word("Sept"); *e.Figure != (Meaning{RoleMonth, "9", 9, ""}) || e.Class&Month == 0 || e.Dates != DateMonth || e.Calendar != 9 {
		t.Errorf("a month has %+v", e)
	}
	if e := l.Word("SANK"); e.Use&Verb == 0 || e.Dates&TensePast == 0 || e.Style&HeadlineVerb == 0 {
		t.Errorf("an irregular verb has %+v", e)
	}
	if l.Pair("Failed", "to").Use&Denial == 0 || l.Pair("failed", "at") != Unlisted {
		t.Error("a phrase is not found by each form of its first word")
	}
}

func TestDeriveBuildsOnceForEachLexicon(t *testing.T) {
	var built []string
	code := Derive(func(l *Language) string {
		built = append(built, l.Code)
		return l.Code
	})
	for _, tag := range []string{"no", "nb", "sw", "zu"} {
		code(Get(tag))
	}
	if want := []string{"no", Unknown}; !slices.Equal(built, want) {
		t.Errorf("built %q, want %q", built, want)
	}
}

func TestEveryLanguageCanVote(t *testing.T) {
	if languages, scripts := languages(), theRoll().scripts; len(languages) > mostLanguages || len(scripts) > mostLanguages {
		t.Errorf("%d languages in %d scripts", len(languages), len(scripts))
	}
}

func TestUnspaced(t *testing.T) {
	for text, want := range map[string]bool{"港のカーไកက。！": true, "aéя한’Ａ１": false} {
		for _, r := range text {
			if Unspaced(r) != want {
				t.Errorf("%c: want %v", r, want)
			}
		}
	}
}

func TestRussianWithFewFunctionWordsIsDetected(t *testing.T) {
	const text = "Паводок затопил низменные районы города. Спасатели вывезли триста жителей. Власти открыли четыре пункта " +
		"размещения. Энергетики отключили повреждённые линии. Дорожники укрепляют размытую насыпь. Синоптики ожидают новые ливни."
	if code := Detect(text).Code; code != "ru" {
		t.Errorf("language = %q", code)
	}
}

func TestAPossessiveCastsNoVote(t *testing.T) {
	if got := Detect("Ansel's mayor welcomed Sorrey's council to Monday's harbour festival.").Code; got != "en" {
		t.Errorf("language %q", got)
	}
}

func TestWordsOfEveryLengthHaveHashesOfTheirOwn(t *testing.T) {
	for _, letters := range []string{strings.Repeat("a", longestEntry), "az'bcdefghijklmnopqrstuvwxy09", "éazéazéazéazéazéaz"} {
		for n := range letters {
			word := letters[:n] + "z"
			if hashWord(strings.ReplaceAll(strings.ToUpper(word), "'", "’")) != hashWord(word) {
				t.Errorf("%q has another hash in capitals", word)
			}
			for at := range len(word) {
				if other := word[:at] + "[" + word[at+1:]; hashWord(other) == hashWord(word) {
					t.Errorf("%q is taken for %q", other, word)
				}
			}
		}
	}
}
