package briefing

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

const (
	maxMuted      = 200
	maxMutedBytes = 100
)

// Mute leaves out the stories that are about a word or phrase. Its refusal is an
// *api.Problem.
func (b *Briefer) Mute(ctx context.Context, typed string) error {
	word := words(typed)
	if word == "" || len(word) > maxMutedBytes {
		return invalid("word", fmt.Sprintf("must hold a letter or a digit, and at most %d bytes", maxMutedBytes))
	}
	muted, err := b.store.Muted(ctx)
	if err != nil {
		return err
	}
	if len(muted) >= maxMuted {
		return invalid("word", fmt.Sprintf("would pass the limit of %d muted words; unmute some first", maxMuted))
	}
	return b.store.Mute(ctx, word)
}

// Unmute undoes Mute.
func (b *Briefer) Unmute(ctx context.Context, typed string) error {
	return b.store.Unmute(ctx, words(typed))
}

// words returns the words of text in lower case, with a space between.
func words(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFC.String(text)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
	}), " ")
}

// isMuted reports whether a muted word is in a story's headline, its main
// sentence, or the title or opening of one of its reports. A passing mention
// further down does not make a story about it.
func isMuted(story api.Story, g group, muted []string) bool {
	if len(muted) == 0 {
		return false
	}
	parts := []string{story.Title, story.Summary[0].Text}
	for _, r := range g.fresh {
		parts = append(parts, r.Title, r.opening())
	}
	text := " " + words(strings.Join(parts, " ")) + " "
	return slices.ContainsFunc(muted, func(word string) bool {
		unspaced := strings.ContainsFunc(word, func(r rune) bool {
			return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
		})
		return unspaced && strings.Contains(text, word) || strings.Contains(text, " "+word+" ") || strings.Contains(text, " "+word+"s ")
	})
}
