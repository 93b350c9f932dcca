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
		"captions that roll up": {"WEBVTT\n\n" + one + " \nThe<00:00:01.500><c> pier</c>\n\n" + two + "The pier\n \n\n" + two + "The pier\nis shut.", "The pier is shut."},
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
