// Package briefing tells the top stories of a period from the items of watched
// feeds. Earlier items count as known, so a story tells only what is new.
package briefing

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/admit"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/feed"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
	"github.com/verbatim-summarizer/verbatim/internal/ingest"
	"github.com/verbatim-summarizer/verbatim/internal/lazy"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

const (
	day = 24 * time.Hour

	// DefaultTop is the number of stories unless another is asked for.
	DefaultTop = 10
	// MaxTop is the most that can be asked for.
	MaxTop = 100
	// wordsForStory gives the default ten stories 800 words.
	wordsForStory = 80
	maxQueryBytes = 500
)

// Options say which briefing to make.
type Options struct {
	// Since starts the period, which runs to the present.
	Since time.Time
	// Top is the most stories to tell.
	Top int
	// Query, if set, keeps only the stories that match it.
	Query string
}

// Briefing is the top stories of a period. It is shared, so it must not be changed.
type Briefing struct {
	Options
	// Reply holds the stories in their rank, and only their own articles.
	Reply *api.StoriesReply
	// Request is what Reply answers.
	Request api.Request
	// Stories tells more of each of Reply.Stories.
	Stories []Story
	// The stories that are not told: More are past the top or the limit on words,
	// Stale add nothing to earlier reports, and Silenced are muted.
	More, Stale, Silenced []Story
	// Feeds counts the feeds watched, and Items their items in the period.
	Feeds, Items int
	// Unread counts the feeds that are still to be read for the first time.
	Unread int
	// Muted lists the muted words.
	Muted []string

	made time.Time
	// bytes counts the text of its articles.
	bytes int64
	// named holds the IDs of the feeds that its warnings name.
	named []string
}

// Story is a story of the period, told or not.
type Story struct {
	// ID stays as the story grows.
	ID, Title string
	// Reports lists its reports in the period, reprints too, and Outlets counts the
	// sites or feeds that they came from.
	Reports []Report
	Outlets int
	// Update is set if there were reports of it before the period.
	Update bool
	// Latest grows when it gets a report, and Edited when one of those is edited.
	Latest, Edited int64
	// MutedBy is the muted word that it is about.
	MutedBy string

	// feeds holds the IDs of those that it draws on.
	feeds []string
}

// Report names an item of a story.
type Report struct {
	ID int64
	// Number is the one that cites it, in a story that is told.
	Number                int
	Headline, Source, URL string
}

// Address is the path that opens a story on the desk.
func Address(story string) string { return "/briefing/story?id=" + story }

// Briefer makes briefings, and remembers the latest. It is safe for concurrent use.
type Briefer struct {
	store   *store.Store
	service *api.Service
	now     func() time.Time
	cache   *cache
}

// New returns a Briefer of the items in db. Now is its clock, whose zone is the reader's.
func New(db *store.Store, now func() time.Time) *Briefer {
	// What is read from the store is capped already, and is all text.
	service := api.New(api.Limits{TextBytes: math.MaxInt64, Articles: math.MaxInt}, fetch.Config{})
	return &Briefer{store: db, service: service, now: now, cache: newCache()}
}

// Parse reads options as a user typed them. Each may be empty. Since is a length
// of time, such as 24h or 7d, or a date. Its error is an *api.Problem.
func (b *Briefer) Parse(since, top, query string) (Options, error) {
	opts := Options{Query: strings.Join(strings.Fields(query), " ")}
	var err error
	if opts.Top, err = strconv.Atoi(cmp.Or(strings.TrimSpace(top), strconv.Itoa(DefaultTop))); err != nil || opts.Top < 1 || opts.Top > MaxTop {
		return opts, invalid("top", fmt.Sprintf("must be a whole number from 1 to %d", MaxTop))
	}
	if opts.Query != "" && words(opts.Query) == "" {
		return opts, invalid("query", "must hold a letter or a digit")
	}
	if len(opts.Query) > maxQueryBytes {
		return opts, invalid("query", fmt.Sprintf("must be at most %d bytes", maxQueryBytes))
	}
	now := b.now()
	opts.Since, err = parseSince(cmp.Or(strings.TrimSpace(since), "24h"), now)
	if err == nil && opts.Since.After(now) {
		err = invalid("since", "must not be in the future")
	}
	return opts, err
}

// endsInZone matches a time of day that is followed by more than AM or PM.
var endsInZone = lazy.Regexp(`(?i):[\d.]+ ?(?:[ap]m ?)?(?:z|[+-][\d:]+|[a-z]{3,5})$`)

func parseSince(typed string, now time.Time) (time.Time, error) {
	length, err := time.ParseDuration(typed)
	if days, ok := strings.CutSuffix(typed, "d"); ok {
		var count uint64
		count, err = strconv.ParseUint(days, 10, 16)
		length = time.Duration(count) * day
	}
	if err == nil {
		// A start that moved with every second would make every briefing a new one.
		return now.Add(-length).Truncate(min(length/96, 15*time.Minute)), nil
	}
	date, ok := ingest.ParseDate(typed)
	if !ok {
		return date, invalid("since", fmt.Sprintf("must be a time such as 24h or 7d, or a date such as 2024-03-04, not %.40q", typed))
	}
	// What names no zone is in the reader's.
	if !endsInZone().MatchString(typed) {
		date = time.Date(date.Year(), date.Month(), date.Day(), date.Hour(), date.Minute(), date.Second(), 0, now.Location())
	}
	return date.In(now.Location()), nil
}

func invalid(field, reason string) error {
	return api.NewProblem(http.StatusUnprocessableEntity, "invalid_value", field, field+" "+reason)
}

func notFound(detail string) error {
	return api.NewProblem(http.StatusNotFound, "not_found", "", detail)
}

// Brief returns a briefing. It does the work again only when the period, the
// items or the muted words have changed. It leaves a request in the lane for the
// size of the briefing, since showing one takes memory in step with that.
func (b *Briefer) Brief(ctx context.Context, opts Options) (*Briefing, error) {
	feeds, err := b.store.Feeds(ctx)
	if err != nil {
		return nil, err
	}
	muted, err := b.store.Muted(ctx)
	if err != nil {
		return nil, err
	}
	briefing, err := b.cache.get(ctx, b.key(feeds, opts.Since.Unix(), opts.Top, opts.Query, muted), func(ctx context.Context) (*Briefing, error) {
		return b.compose(ctx, opts, feeds, muted)
	})
	if err != nil {
		return nil, err
	}
	return briefing, admit.Work(ctx, briefing.bytes)
}

// key names some work in the cache, as long as the feeds stay as they are.
func (b *Briefer) key(feeds []store.Feed, work ...any) string {
	key := fmt.Appendf(nil, "%#v", work)
	for _, f := range feeds {
		key = fmt.Appendf(key, " %s %d %q %t %t %t", f.ID, f.Revision, f.Title, f.Failure != "", f.Read.IsZero(), f.Held.After(b.now()))
	}
	return string(key)
}

func (b *Briefer) blank(opts Options) *Briefing {
	return &Briefing{
		Options: opts, made: b.now(),
		Reply: &api.StoriesReply{Stories: []api.Story{}, Articles: []api.Source{}, Warnings: []api.Warning{}},
	}
}

// compose lists the stages of a briefing.
func (b *Briefer) compose(ctx context.Context, opts Options, feeds []store.Feed, muted []string) (*Briefing, error) {
	briefing := b.blank(opts)
	briefing.Feeds, briefing.Muted = len(feeds), muted
	briefing.warnOfFailures(feeds)
	pile, err := b.gather(ctx, briefing, feeds)
	if err != nil || briefing.Items == 0 {
		return briefing, err
	}
	groups, err := b.group(ctx, pile)
	if err != nil {
		return nil, err
	}
	if groups, err = b.choose(ctx, briefing, rank(groups, opts.Query)); err != nil {
		return nil, err
	}
	if err := b.tell(ctx, briefing, groups...); err != nil {
		return nil, err
	}
	briefing.fit(max(opts.Top, DefaultTop) * wordsForStory)
	briefing.warnOfUntold()
	return briefing, nil
}

func (b *Briefing) warnOfUntold() {
	if len(b.More) > 0 {
		b.warn("stories_cut", "The briefing's length leaves out %s.", named(b.More))
	}
	if len(b.Stale) > 0 {
		b.warn("stories_known", "There is nothing new in %s.", named(b.Stale))
	}
	if len(b.Silenced) > 0 {
		b.warn("stories_muted", "Stories that muted words leave out: %d.", len(b.Silenced))
	}
}

func (b *Briefing) warn(code, format string, args ...any) {
	b.Reply.Warnings = append(b.Reply.Warnings, api.Warning{Code: code, Message: fmt.Sprintf(format, args...)})
}

func (b *Briefing) warnOfFailures(feeds []store.Feed) {
	var failing []store.Feed
	for _, f := range feeds {
		if f.Failure != "" || f.Held.After(b.made) {
			failing = append(failing, f)
		} else if f.Read.IsZero() {
			b.Unread++
		}
	}
	if b.Unread > 0 {
		b.warn("feeds_unread", "Feeds that are still to be read: %d.", b.Unread)
	}
	switch len(failing) {
	case 0:
	case 1:
		b.named = []string{failing[0].ID}
		b.warn("feeds_failing", "The feed %.60s is failing or paused, so its news may be missing.", feed.Name(failing[0]))
	default:
		b.warn("feeds_failing", "%d feeds are failing or paused, so their news may be missing.", len(failing))
	}
}
