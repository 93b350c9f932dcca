package read

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

var fuzzLanguages = []string{"", "en", "fr", "ru", "no", "hu", "zh"}

func checkText(t *testing.T, text string, language uint8) {
	t.Helper()
	in := Input{Text: text, Language: fuzzLanguages[int(language)%len(fuzzLanguages)]}
	inputs := []Input{in, {Text: lines(middle, text, lead)}}
	docs := []Doc{mustRead(t, inputs[0]), mustRead(t, inputs[1])}
	Across(inputs, docs)
	for i, doc := range docs {
		checkInvariants(t, inputs[i].Text, doc)
	}
	if got := Typeset(text); utf8.ValidString(text) && !utf8.ValidString(got) {
		t.Fatalf("Typeset(%q) = %q", text, got)
	}
	// Display may change only whitespace and line-end hyphens.
	letters := func(s string) string {
		return strings.NewReplacer("-", "", "\u00ad", "", "\ufeff", "").Replace(strings.Join(strings.Fields(s), ""))
	}
	if valid := strings.ToValidUTF8(text, "?"); letters(Display(valid)) != letters(valid) {
		t.Fatalf("Display(%q) = %q", valid, Display(valid))
	}
}

func FuzzArticle(f *testing.F) {
	for i, seed := range []string{
		"", "\ufeff", lines(lead, "Photo: Ana Roy", middle), "OSLO (Wire) - \"Go,\" he said. 'No.'\r\n\r\n• one\n2. two",
		"a de-\nlay near\n\nPage 1 of 2\n\nthe pier . . . and", "港口关闭。「为什么？」", "\xff\xe2\x80.\x00 A", "« Oui ! » dit-il.",
	} {
		f.Add(seed, uint8(i))
	}
	f.Fuzz(checkText)
}

// TestRandomText joins the scraps that the rules react to, which reaches their
// combinations sooner than the fuzzer's byte changes do.
func TestRandomText(t *testing.T) {
	scraps := strings.Split("the|pier|,,|3|⁴|Update|Share|Yeah|Results|He|said|Mr|U.S|OSLO|(Wire)|By Ana Roy|Photo|Related|Page 2|Sign up|our newsletter|1.|2.|a)|•|-|--|—|_|"+
		".|.|...|!|?|。|,|:|\"|'|''|``|«|»|“|(|)|[1]|/|@| | | | | | |\n|\n|\n\n|\r|\f|\u00a0|\u00ad|\ufeff|\u2028|港|é|я|\xff|\t|"+
		lead+"|"+strings.Repeat("on and ", 60)+"|"+strings.Repeat("港", 200), "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(scraps[random.IntN(len(scraps))])
		}
		func() {
			defer func() {
				if t.Failed() {
					t.Logf("text: %q", text.String())
				}
			}()
			checkText(t, text.String(), uint8(random.IntN(len(fuzzLanguages))))
		}()
	}
}

// countdown is a context that is cancelled after some looks at it.
type countdown struct {
	context.Context
	looks int
}

func (c *countdown) Err() error {
	if c.looks--; c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationIsNoticedInsideAnArticle(t *testing.T) {
	for name, unit := range map[string]string{
		"one line of sentences": lead + " ", "one line without punctuation": "on and on ", "many lines": "Menu\n",
	} {
		t.Run(name, func(t *testing.T) {
			in := Input{Text: strings.Repeat(unit, 8*pollBytes/len(unit))}
			if _, err := Article(&countdown{Context: t.Context(), looks: 4}, in); !errors.Is(err, context.Canceled) {
				t.Errorf("error = %v, want it cancelled", err)
			}
		})
	}
}
