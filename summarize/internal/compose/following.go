package compose

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/read"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

// quotes reports whether a text opens a quotation.
func quotes(text string) bool {
	return strings.ContainsAny(text, "\"`") || strings.Contains(text, "“")
}

// place holds the features of a sentence that depend on neither its wording nor
// what was read before it. Most candidates are ruled out on these, many times over.
type place struct {
	capitals, support float32
	// earlier is its terms that its article has used before it.
	earlier []int32
}

func (k *Composer) place(i int32) *place {
	if p := k.places[i]; p != nil {
		return p
	}
	c, tokens := k.Corpus, k.Tokens.Row(i)
	p := &place{support: fitted.Log(1 + k.matcher.Support(i).Anywhere)}
	for _, token := range tokens[min(1, len(tokens)):] {
		p.capitals += fitted.Flag(token.Capital()) / float32(len(tokens))
	}
	p.earlier = slices.DeleteFunc(slices.Clone(c.Terms.Row(i)), func(t int32) bool { return len(k.Between(t, c.ArticleOf(i).First, i)) == 0 })
	k.places[i] = p
	return p
}

// laterPlace sets the features of sentence i, as the next to be read, that need only
// its terms and its place.
func (r *reader) laterPlace(i int32, v *Vector) {
	c, s, p, first := r.Corpus, &r.Sentences[i], r.place(i), r.shown[0]
	v[fBias], v[fLength], v[fCapitals], v[fSupport], v[fAside] = 1, fitted.Log(s.Words), p.capitals, p.support, fitted.Flag(s.Flags&read.Aside != 0)
	v[fFollows], v[fPlace] = fitted.Flag(r.follows(i)), fitted.Log(min(len(r.shown), 4))
	if s.Article != c.Sentences[first].Article {
		v[fOtherEvent] = ramp(r.articleSimilarity(first, i), 0.3, 0.05)
	}
	if last := r.shown[len(r.shown)-1]; s.Article != c.Sentences[last].Article {
		days := r.daysBetween(last, i)
		v[fDated], v[fDays] = fitted.Flag(s.Holds&term.Weekday != 0), fitted.Log(1+max(days, -days))
		switch {
		case !r.ranking.Leads(i):
			v[fAway] = 1
		case days > 0:
			v[fLaterLead] = 1
		default:
			v[fSecondLead] = 1
		}
	}
	var skipped float32
	for _, t := range p.earlier {
		skipped += fitted.Flag(!r.met.has(t))
	}
	v[fSkipped] = fitted.Log(1 + skipped)
}

// laterWording sets the other features of sentence i as the next to be read.
func (r *reader) laterWording(line *Line, v *Vector) {
	const leastCosine = 0.25 // with less, a judgement costs time and tells the model nothing
	i := line.Sentence
	v[fIdle], v[fPointing], v[fDoubt] = fitted.Flag(r.isFiller(i)), fitted.Flag(r.Styles(i)&lang.Pointing != 0), line.Doubt
	for _, j := range r.shown {
		if r.matcher.Cosine(i, j) >= leastCosine {
			v[fLikeness] = max(v[fLikeness], r.matcher.Judge(i, j).Likeness)
		}
	}
}

// isFiller reports whether sentence i is the writer's own chatter, or the routine of reporting.
func (k *Composer) isFiller(i int32) bool {
	text, _ := k.Text(i)
	return k.Styles(i)&lang.Routine != 0 ||
		!k.ranking.InDocument(i) && (strings.HasSuffix(text, "!") || k.Styles(i)&lang.Chatty != 0) && !quotes(text)
}

// daysBetween counts the days from sentence i's article to that of j, if both have one.
func (k *Composer) daysBetween(i, j int32) float32 {
	from, to := k.ArticleOf(i).Day, k.ArticleOf(j).Day
	if from.IsZero() || to.IsZero() {
		return 0
	}
	return float32(to.Sub(from).Hours() / 24)
}
