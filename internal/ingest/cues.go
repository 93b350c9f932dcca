package ingest

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
)

//go:embed cues.txt
var cueList string

// cue names a section of cues.txt.
type cue string

const (
	cueBotCheck  cue = "bot check"
	cueComments  cue = "comments"
	cueConsent   cue = "consent"
	cueLabel     cue = "label"
	cueNotFound  cue = "not found"
	cueOffer     cue = "offer"
	cueRedirect  cue = "redirect"
	cuePaywall   cue = "paywall"
	cuePitch     cue = "pitch"
	cuePublished cue = "published"
	cueSignIn    cue = "sign in"
	cueUpdated   cue = "updated"
	cueWeekday   cue = "weekday"
)

type cuePatterns struct{ anywhere, whole *regexp.Regexp }

var compiledCues = sync.OnceValue(func() map[cue]cuePatterns {
	compiled := map[cue]cuePatterns{}
	for _, section := range strings.Split(cueList, "\n[")[1:] {
		name, lines, _ := strings.Cut(section, "]\n")
		var anywhere, all []string
		for line := range strings.Lines(strings.TrimSpace(lines)) {
			pattern, onlyWhole := strings.CutPrefix(strings.TrimSpace(line), "= ")
			if all = append(all, pattern); !onlyWhole {
				anywhere = append(anywhere, pattern)
			}
		}
		compiled[cue(name)] = cuePatterns{
			anywhere: regexp.MustCompile(`(?:^|\PL)(?:` + strings.Join(anywhere, "|") + `)(?:\PL|$)`),
			whole:    regexp.MustCompile(`^[^\pL\pN]*(?:` + strings.Join(all, "|") + `)[^\pL\pN]*$`),
		}
	}
	return compiled
})

// in tells whether a text holds one of the cue's phrases.
func (c cue) in(text string) bool { return compiledCues()[c].anywhere.MatchString(folded(text)) }

// is tells whether a text is one of the cue's phrases and nothing more.
func (c cue) is(text string) bool { return compiledCues()[c].whole.MatchString(folded(text)) }

func folded(text string) string { return strings.ReplaceAll(strings.ToLower(tidy(text)), "’", "'") }
