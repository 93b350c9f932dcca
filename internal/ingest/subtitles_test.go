package ingest_test

import (
	"strings"
	"testing"
)

func TestSubtitles(t *testing.T) {
	const one, two, late = "00:00:01,000 --> 00:00:03,000\n", "00:00:03,000 --> 00:00:05,000\n", "00:01:03,000 --> 00:01:05,000\n"
	for name, test := range map[string]struct{ file, want string }{
		"a sentence over cues": {"1\n" + one + "{\\an8}The <i>pier</i> was\nbuilt in\n\n2\n" + two + "1890\n\n3\n" + late + "by hand.", "The pier was built in 1890 by hand."},
		"no empty lines":       {"1\n" + one + "It is\n2\n" + two + "shut.", "It is shut."},
		"a pause and a sound":  {"1\n" + one + "[gulls cry]\nIt is shut.\n\n2\n" + late + "Now, sport.", "It is shut.\n\nNow, sport."},
		"a dialogue":           {"1\n" + one + "- How cold?\n-It was\n-4 at dawn.", "How cold?\n\nIt was -4 at dawn."},
		"WebVTT": {"WEBVTT - news\nKind: captions\n\nNOTE checked\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:03.000 align:start\n<v Ines Holt>Fish &amp; <c.loud>chips</c>\n\n00:03.000 --> 00:04.000\n<v Ines Holt>are back.\n<v.guest Tom>Good.",
			"Ines Holt: Fish & chips are back.\n\nTom: Good."},
		"two voices on a line":    {"WEBVTT\n\n" + one + "<v Ann>Yes.</v> <v Bob>No.</v>\n\n" + two + "It was close.", "Ann: Yes.\n\nBob: No.\n\nIt was close."},
		"two dashes on a line":    {"1\n" + one + "- Is it shut? - It is.", "Is it shut?\n\nIt is."},
		"two names on a line":     {"1\n" + one + "ANN: Is it shut? BOB: It is.", "ANN: Is it shut?\n\nBOB: It is."},
		"a name above each cue":   {"0:0:1.0 --> 0:0:3.0\nIda Voss\nIt is\n0:0:3.0 --> 0:0:5.0\nIda Voss\nshut.", "Ida Voss: It is shut."},
		"a name before each time": {"Pier talks\n\nIda Voss  0:01\nIt is\n\nIda Voss  0:04\nshut.\n\nTom  0:09\nGood.", "Pier talks\n\nIda Voss: It is shut.\n\nTom: Good."},
		"a colon in a sentence":   {"1\n" + one + "He said this in\n\n2\n" + two + "Orley: it is shut.", "He said this in Orley: it is shut."},
		"a word said twice":       {"1\n" + one + "No.\n\n2\n" + two + "No.", "No. No."},
		"a hyphen at a cue's end": {"1\n" + one + "It is flood-\n\n2\n" + two + "prone.", "It is flood-prone."},
		"double spacing":          {"1\n\n" + one + "\nIt is\n\n2\n\n" + two + "\nshut.", "It is shut."},
		"no-break spaces":         {"[0:00\u00A0-\u00A00:04]\u00A0It is\n[0:04\u00A0-\u00A00:08]\u00A0shut.", "It is shut."},
		"a meeting by the clock":  {"[10:02:11] Ann: It is shut.\n[10:02:19] Bob: Good.", "Ann: It is shut.\n\nBob: Good."},
		"an excerpt":              {"42:10 The board voted on Tuesday to\n42:14 close the pier.", "The board voted on Tuesday to close the pier."},
		"captions that roll up":   {"WEBVTT\n\n" + one + " \nThe<00:00:01.500><c> pier</c>\n\n" + two + "The pier\n \n\n" + two + "The pier\nis shut.", "The pier is shut."},
	} {
		for ends, end := range map[string]string{"LF": "\n", "CRLF": "\r\n", "CR": "\r"} {
			t.Run(name+" with "+ends, func(t *testing.T) {
				if got := mustRead(t, newReader(t), "a.srt", []byte("\uFEFF"+strings.ReplaceAll(test.file, "\n", end))).Text; got != test.want {
					t.Errorf("text = %q, want %q", got, test.want)
				}
			})
		}
	}
}

func TestTimesOfDayAreKept(t *testing.T) {
	for name, text := range map[string]string{
		"a live report": "09:30 Police close the pier.\n09:45 The ferry turns back.\n10:05 The road reopens.",
		"one at night":  "00:15 Fire breaks out.\n00:40 Crews arrive.\n01:05 The roof falls.",
		"a log":         "14:02:11 The alarm sounds.\n14:02:19 The pump stops.",
		"a timetable":   "09:00 - 10:00 coffee\n10:00 - 11:00 talks\n11:00 - 12:00 tour",
		"newest first":  "[10:05] The road reopens.\n[09:45] The ferry turns back.",
		"race results":  "Holt 1:02:10\nVoss 1:04:55\nReddick 1:09:31",
	} {
		if got := mustRead(t, newReader(t), "a.txt", []byte(text)).Text; got != text {
			t.Errorf("%s: text = %q", name, got)
		}
	}
}
