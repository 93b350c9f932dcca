package briefing

import (
	"context"
	"fmt"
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
