package lang

import (
	"strings"
	"testing"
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
		{"Italian", "it", "Il molo è stato chiuso lunedì e non riaprirà prima della fine di maggio."},
		{"Portuguese", "pt", "O cais foi fechado na segunda-feira e não abre até ao verão."},
		{"Dutch", "nl", "De pier is maandag gesloten en gaat niet voor de zomer open."},
		{"Polish", "pl", "Molo zamknięto w poniedziałek i nie będzie otwarte przez całe lato."},
		{"Ukrainian", "uk", "Причал закрили у понеділок, і він не відкриється до літа."},
		{"Chinese with an acronym", "zh", "港口周一关闭，GPS系统也停止了工作。"},
		{"Japanese", "ja", "港は月曜日に閉鎖されました。"},
		{"Korean", "ko", "부두는 월요일에 폐쇄되었다."},
		{"Arabic", "ar", "أغلق الرصيف يوم أمس بعد عاصفة قوية."},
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
		{"yo", "ru", "Ещё", "еще"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := Get(tc.code).Fold(tc.word); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestSevenLanguagesStemAndStop(t *testing.T) {
	for code, words := range map[string][3]string{
		"en": {"boats", "boat", "said"}, "es": {"barcos", "barco", "también"}, "fr": {"ports", "port", "aussi"},
		"ru": {"лодки", "лодка", "также"}, "sv": {"båtar", "båten", "också"}, "no": {"båter", "båten", "også"},
		"hu": {"hajók", "hajót", "szerint"},
	} {
		t.Run(code, func(t *testing.T) {
			l := Get(code)
			if !l.Stemmed() || l.Stem(words[0]) != l.Stem(words[1]) || l.Stop(words[0]) || !l.Stop(words[2]) {
				t.Errorf("stems %q and %q; stop %v and %v", l.Stem(words[0]), l.Stem(words[1]), l.Stop(words[0]), l.Stop(words[2]))
			}
		})
	}
	if l := Get("sw"); l.Code != "sw" || l.Stemmed() || l.Stem("boats") != "boats" {
		t.Errorf("an unsupported language is %+v", l)
	}
}

// A misspelt section or word would never match, and a full table would hang.
func TestListsAreWellFormed(t *testing.T) {
	voting := 0
	for _, l := range listed {
		n := 0
		for section, word := range entries(l.Code) {
			if n++; section == "vote" {
				voting++
			}
			if sections[section] == 0 || word != string(AppendLower(nil, word)) || l.Class(word) == 0 {
				t.Errorf("%s: %q in section %q", l.Code, word, section)
			}
		}
		if n > tableSize/2 {
			t.Errorf("%s has %d entries", l.Code, n)
		}
	}
	if voting > tableSize*3/4 {
		t.Errorf("%d words vote", voting)
	}
}

func TestRussianWithFewFunctionWordsIsDetected(t *testing.T) {
	const text = "Паводок затопил низменные районы города. Спасатели вывезли триста жителей. Власти открыли четыре пункта " +
		"размещения. Энергетики отключили повреждённые линии. Дорожники укрепляют размытую насыпь. Синоптики ожидают новые ливни."
	if code := Detect(text).Code; code != "ru" {
		t.Errorf("language = %q", code)
	}
}
