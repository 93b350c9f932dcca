package compose

import (
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate/date"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/fitted"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/lang"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/match"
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
	length, capitals, echoes float32
	// earlier is its terms that its article has used before it.
	earlier []int32
}

func (k *Composer) place(i int32) *place {
	if p := k.places[i]; p != nil {
		return p
	}
	c, tokens := k.Corpus, k.Tokens.Row(i)
	p := &place{length: fitted.Log(c.Sentences[i].Words), echoes: k.echoes(i)}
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
	v[fBias], v[fLength], v[fCapitals], v[fEchoes], v[fAside] = 1, p.length, p.capitals, p.echoes, fitted.Flag(s.Flags&read.Aside != 0)
	v[fSupport] = fitted.Log(1 + r.matcher.Support(i).Anywhere)
	v[fFollows], v[fPlace], v[fPosition] = fitted.Flag(r.follows(i)), fitted.Log(min(len(r.shown), 4)), fitted.Log(1+c.Position(i))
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
	var shared, skipped float32
	for _, t := range c.Terms.Row(i) {
		if r.met.has(t) && r.isTopic(t) { // every article has those
			shared += 0.4
		} else if r.met.has(t) {
			shared++
		}
	}
	for _, t := range p.earlier {
		skipped += fitted.Flag(!r.met.has(t))
	}
	v[fShared], v[fSkipped] = shared/float32(len(c.Terms.Row(i))+1), fitted.Log(1+skipped)
}

// laterWording sets the other features of sentence i as the next to be read.
func (r *reader) laterWording(line *Line, others []int32, v *Vector) {
	i := line.Sentence
	text, _ := r.Text(i)
	v[fQuotes] = fitted.Flag(quotes(text))
	v[fIdle], v[fRelative] = fitted.Flag(r.isFiller(i)), fitted.Flag(r.Styles(i)&lang.RelativeTime != 0)
	v[fNotPast], v[fPointing] = fitted.Flag(r.Time(i).Tense != date.Past), fitted.Flag(r.Styles(i)&lang.Pointing != 0)
	v[fDoubt] = line.Doubt
	for _, j := range others {
		cosine := r.matcher.Cosine(i, j)
		if v[fOverlap] = max(v[fOverlap], ramp(cosine, 0.1, 0.5)); cosine >= match.LeastCosine {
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
