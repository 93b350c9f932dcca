// Command score prints how well the reader finds sentence boundaries.
//
//	go run ./summarize/internal/segment/score [-v] DIR
//
// DIR holds JSON Lines files whose lines have "lang", "text" and "sentences".
// With -v, each wrong and missed boundary is printed too.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/clutter"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
)

type example struct {
	Lang      string   `json:"lang"`
	Text      string   `json:"text"`
	Sentences []string `json:"sentences"`
}

// tally counts boundaries inside texts, and texts split without a fault.
type tally struct{ right, wrong, missed, exact, texts int }

func main() {
	verbose := flag.Bool("v", false, "print each wrong and missed boundary")
	flag.Parse()
	faults := io.Discard
	if *verbose {
		faults = os.Stdout
	}
	if err := run(flag.Arg(0), os.Stdout, faults); err != nil {
		fmt.Fprintln(os.Stderr, "score:", err)
		os.Exit(1)
	}
}

func run(dir string, out, faults io.Writer) error {
	paths, err := filepath.Glob(filepath.Join(dir, "*.jsonl"))
	if err != nil || len(paths) == 0 {
		return fmt.Errorf("no .jsonl files in %q", dir)
	}
	table := fmt.Sprintf("%-12s %9s %7s %6s  %s\n", "set", "precision", "recall", "F1", "texts without a fault")
	for _, path := range paths {
		t, err := scoreFile(path, faults)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		table += fmt.Sprintf("%-12s %9.3f %7.3f %6.3f  %d of %d\n", strings.TrimSuffix(filepath.Base(path), ".jsonl"),
			share(t.right, t.wrong), share(t.right, t.missed), share(2*t.right, t.wrong+t.missed), t.exact, t.texts)
	}
	_, err = io.WriteString(out, table)
	return err
}

func share(good, bad int) float64 { return float64(good) / float64(max(1, good+bad)) }

func scoreFile(path string, faults io.Writer) (tally, error) {
	var t tally
	file, err := os.ReadFile(path)
	if err != nil {
		return t, err
	}
	for line := range strings.Lines(string(file)) {
		var ex example
		if err := json.Unmarshal([]byte(line), &ex); err != nil {
			return t, err
		}
		got, readErr := foundEnds(ex)
		want, wantErr := trueEnds(ex)
		if err := errors.Join(readErr, wantErr); err != nil {
			return t, err
		}
		wrong, missed := without(got, want), without(want, got)
		t.add(len(got)-len(wrong), len(wrong), len(missed))
		if _, err := io.WriteString(faults, describe("wrong", ex, wrong)+describe("missed", ex, missed)); err != nil {
			return t, err
		}
	}
	return t, nil
}

func (t *tally) add(right, wrong, missed int) {
	t.right, t.wrong, t.missed, t.texts = t.right+right, t.wrong+wrong, t.missed+missed, t.texts+1
	if wrong+missed == 0 {
		t.exact++
	}
}

// foundEnds returns where the reader's spans end inside the text. A bullet or
// a dateline is counted with the sentence that it is trimmed from.
func foundEnds(ex example) ([]int, error) {
	doc, err := read.Article(context.Background(), read.Input{Text: ex.Text, Language: ex.Lang})
	var ends []int
	for i := 0; i+1 < len(doc.Spans); i++ {
		if s := doc.Spans[i]; i > 0 || s.Label != clutter.Dateline && s.Label != clutter.NoWords {
			ends = append(ends, int(s.End))
		}
	}
	return ends, err
}

func trueEnds(ex example) ([]int, error) {
	var ends []int
	pos := 0
	for i := 0; i+1 < len(ex.Sentences); i++ {
		n := strings.Index(ex.Text[pos:], ex.Sentences[i])
		if n < 0 {
			return nil, fmt.Errorf("sentence %q is not in its text", ex.Sentences[i])
		}
		pos += n + len(ex.Sentences[i])
		ends = append(ends, pos)
	}
	return ends, nil
}

func without(a, b []int) []int {
	return slices.DeleteFunc(slices.Clone(a), func(n int) bool { return slices.Contains(b, n) })
}

func describe(fault string, ex example, ends []int) string {
	const around = 40
	var b strings.Builder
	for _, end := range ends {
		shown := ex.Text[max(0, end-around):end] + "¦" + ex.Text[end:min(len(ex.Text), end+around)]
		fmt.Fprintf(&b, "%s %s: %s\n", ex.Lang, fault, strings.ToValidUTF8(shown, ""))
	}
	return b.String()
}
