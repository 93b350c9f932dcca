package plain

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
)

//go:embed cues.txt
var cueList string

// Cue names a section of cues.txt.
type Cue string

// The sections of cues.txt.
const (
	CueBotCheck   Cue = "bot check"
	CueComments   Cue = "comments"
	CueConsent    Cue = "consent"
	CueContents   Cue = "contents"
	CueLabel      Cue = "label"
	CueNotFound   Cue = "not found"
	CueOffer      Cue = "offer"
	CueRedirect   Cue = "redirect"
	CuePaywall    Cue = "paywall"
	CuePitch      Cue = "pitch"
	CuePublished  Cue = "published"
	CueSignIn     Cue = "sign in"
	CueUpdated    Cue = "updated"
	CueWithheld   Cue = "withheld"
	CueNoPitch    Cue = "no pitch"
	CueBeforeDate Cue = "before date"
)

type cuePatterns struct{ anywhere, whole *regexp.Regexp }

var compiledCues = sync.OnceValue(func() map[Cue]cuePatterns {
	compiled := map[Cue]cuePatterns{}
	for _, section := range strings.Split(cueList, "\n[")[1:] {
		name, lines, _ := strings.Cut(section, "]\n")
		var anywhere, all []string
		for line := range strings.Lines(strings.TrimSpace(lines)) {
			pattern, onlyWhole := strings.CutPrefix(strings.TrimSpace(line), "= ")
			if all = append(all, pattern); !onlyWhole {
				anywhere = append(anywhere, pattern)
			}
		}
		compiled[Cue(name)] = cuePatterns{
			anywhere: regexp.MustCompile(`(?:^|\PL)(?:` + strings.Join(anywhere, "|") + `)(?:\PL|$)`),
			whole:    regexp.MustCompile(`^[^\pL\pN]*(?:` + strings.Join(all, "|") + `)[^\pL\pN]*$`),
		}
	}
	return compiled
})

// In tells whether a text holds one of the cue's phrases.
func (c Cue) In(text string) bool { return compiledCues()[c].anywhere.MatchString(folded(text)) }

// Is tells whether a text is one of the cue's phrases and nothing more.
func (c Cue) Is(text string) bool { return compiledCues()[c].whole.MatchString(folded(text)) }

func folded(text string) string { return strings.ReplaceAll(strings.ToLower(Tidy(text)), "’", "'") }
