package read

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/read/clutter"
)

// TestBoundaries scores the ends of spans inside texts whose sentences people
// marked. With SHOW_FAULTS set, it logs each wrong and missed one.
func TestBoundaries(t *testing.T) {
	for _, set := range []struct {
		name  string
		floor float64
	}{
		{"golden-en", 0.95}, {"ud-en", 0.998}, {"ud-en-gum", 0.955}, {"ud-es", 0.994}, {"ud-fr", 0.995}, {"ud-ru", 0.996}, {"ud-sv", 0.997},
		{"ud-no", 0.964}, {"ud-hu", 0.992}, {"ud-de", 0.985}, {"ud-pt", 0.985}, {"ud-it", 0.985}, {"ud-nl", 0.985},
	} {
		t.Run(set.name, func(t *testing.T) {
			file, err := os.ReadFile("../../../../shared/sentences/" + set.name + ".jsonl")
			if err != nil {
				t.Skip("needs ../shared/sentences")
			}
			var ends, faults, texts, exact int
			for line := range strings.Lines(string(file)) {
				var example struct {
					Lang, Text string
					Sentences  []string
				}
				if err := json.Unmarshal([]byte(line), &example); err != nil {
					t.Fatal(err)
				}
				got, want := foundEnds(t, Input{Text: example.Text, Language: example.Lang}), markedEnds(example.Text, example.Sentences)
				n := countAbsent(t, "wrong", example.Text, got, want) + countAbsent(t, "missed", example.Text, want, got)
				ends, faults, texts = ends+len(got)+len(want), faults+n, texts+1
				if n == 0 {
					exact++
				}
			}
			f1 := 1 - float64(faults)/float64(ends)
			t.Logf("%s: F1 %.3f, %d of %d texts without a fault", set.name, f1, exact, texts)
			if f1 < set.floor {
				t.Errorf("want F1 of %.3f or more", set.floor)
			}
		})
	}
}

// foundEnds returns where spans end inside a text. A bullet or a dateline is
// counted with the sentence that it is trimmed from.
func foundEnds(t *testing.T, in Input) (ends []int) {
	spans := mustRead(t, in).Spans
	for i, s := range spans[:len(spans)-1] {
		if i > 0 || s.Label != clutter.Dateline && s.Label != clutter.NoWords {
			ends = append(ends, int(s.End))
		}
	}
	return ends
}

func markedEnds(text string, sentences []string) (ends []int) {
	pos := 0
	for _, sentence := range sentences[:len(sentences)-1] {
		pos += strings.Index(text[pos:], sentence) + len(sentence)
		ends = append(ends, pos)
	}
	return ends
}

func countAbsent(t *testing.T, fault, text string, ends, from []int) (n int) {
	const around = 40
	for _, end := range ends {
		if slices.Contains(from, end) {
			continue
		}
		if n++; os.Getenv("SHOW_FAULTS") != "" {
			t.Logf("%s: %s", fault, strings.ToValidUTF8(text[max(0, end-around):end]+"¦"+text[end:min(len(text), end+around)], ""))
		}
	}
	return n
}
