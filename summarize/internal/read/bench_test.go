package read

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

// newswire returns the articles of the DUC 2003 set, which is not part of the
// repository.
func newswire(tb testing.TB) []string {
	tb.Helper()
	file, err := os.ReadFile("../../../../shared/eval/duc2003.jsonl")
	if err != nil {
		tb.Skip("needs ../shared/eval/duc2003.jsonl")
	}
	var texts []string
	for line := range strings.Lines(string(file)) {
		var cluster struct{ Articles []struct{ Text string } }
		if err := json.Unmarshal([]byte(line), &cluster); err != nil {
			tb.Fatal(err)
		}
		for _, a := range cluster.Articles {
			texts = append(texts, a.Text)
		}
	}
	return texts
}

// BenchmarkNewswire reads real articles, detecting their language, beside one
// strings.Fields pass over the same bytes.
func BenchmarkNewswire(b *testing.B) {
	texts := newswire(b)
	run := func(name string, pass func(text string)) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(strings.Join(texts, ""))))
			b.ReportAllocs()
			for b.Loop() {
				for _, text := range texts {
					pass(text)
				}
			}
		})
	}
	run("Fields", func(text string) {
		if len(strings.Fields(text)) == 0 {
			b.Fatal("an article has no words")
		}
	})
	run("Article", func(text string) { mustRead(b, Input{Text: text}) })
}

// BenchmarkShapes reads 10 MiB of each shape that could make a reader slow.
func BenchmarkShapes(b *testing.B) {
	const size = 10 << 20
	var distinct strings.Builder
	for i := 0; distinct.Len() < size; i++ {
		fmt.Fprintf(&distinct, "w%x ", i)
	}
	for _, shape := range []struct{ name, unit string }{
		{"one sentence repeated", "The harbour board closed the north pier on Monday after a storm. "},
		{"no punctuation", "and then we went down to the harbour to see the boats "},
		{"distinct words", distinct.String()},
		{"no spaces", "a"},
		{"tiny sentences", "Go on. "},
		{"tiny lines", "Go on\n"},
		{"tiny paragraphs", "Go on.\n\n"},
		{"wrapped without end", "and then we went down to the harbour to see\n"},
		{"unclosed quotes", "\"The pier is closed, the board said. "},
		{"only quotes", "\" ' "},
		{"initials", "A. "},
		{"dots", "."},
		{"list items", "1. a "},
		{"promos", "Sign up for our newsletter. "},
		{"blank lines", "\n"},
		{"Chinese", "港口周一因风暴关闭。"},
		{"Russian", "Порт закрыли в понедельник из-за сильного шторма, сообщили власти города. "},
	} {
		b.Run(shape.name, func(b *testing.B) {
			in := Input{Text: strings.Repeat(shape.unit, max(1, size/len(shape.unit)))}
			b.SetBytes(int64(len(in.Text)))
			b.ReportAllocs()
			for b.Loop() {
				mustRead(b, in)
			}
		})
	}
}

func TestNewswireIsAlmostAllStory(t *testing.T) {
	words, clutter := 0, 0
	for _, text := range newswire(t) {
		for _, s := range mustRead(t, Input{Text: text}).Spans {
			n := len(strings.Fields(text[s.Start:s.End]))
			if words += n; s.Label != Story {
				clutter += n
			}
		}
	}
	share := 100 * float64(clutter) / float64(words)
	t.Logf("%.2f%% of %d words are left out", share, words)
	if share >= 2 {
		t.Error("want under 2%")
	}
}
