package words

import "testing"

func TestMonth(t *testing.T) {
	for word, want := range map[string]int{"march": 3, "mar": 3, "mrz": 3, "fevrier": 2, "setiembre": 9, "okt": 10, "январь": 1, "jui": 0, "ferry": 0, "": 0} {
		if got := Month(word); got != want {
			t.Errorf("%q is month %d, want %d", word, got, want)
		}
	}
}

func TestEveryMonthAndWeekdayHasItsNumber(t *testing.T) {
	for most, numbers := range map[int]map[string]int{12: months(), 7: weekdays()} {
		for word, number := range numbers {
			if number < 1 || number > most {
				t.Errorf("%q has the number %d", word, number)
			}
		}
	}
	if !IsWeekday("lunes") || IsWeekday("march") {
		t.Error("a weekday is not told from a month")
	}
}

func TestEveryStemmedLanguageHasAName(t *testing.T) {
	names := Languages()
	for tag, name := range names {
		if name == "" {
			t.Errorf("%s lacks the setting \"name\"", tag)
		}
	}
	if names["de"] != "German" || names["ja"] != "" {
		t.Errorf("languages %v", names)
	}
}

func TestEndsSentence(t *testing.T) {
	for text, want := range map[string]bool{`She said "no."`: true, "It fell.[3]": true, "It fell.³ ": true, "閉鎖した．": true, "Pier shuts": false, "He said:": false, "": false} {
		if EndsSentence(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
