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
	maxTop     = 100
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
	// Feeds counts the feeds watched, and Items their items in the period.
	Feeds, Items int
	// Muted lists the muted words.
	Muted []string

	made time.Time
	// bytes counts the text of its articles.
	bytes int64
	// named holds the IDs of the feeds that its warnings name.
	named []string
}

// Story is where a story came from.
type Story struct {
	// Items and Known hold the IDs of its items in the period and before it.
	Items, Known []int64
	// Reports counts its new items that are not reprints, and Outlets the sites or
	// feeds that those came from.
	Reports, Outlets int

	// feeds holds the IDs of those that it draws on.
	feeds []string
}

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
	if opts.Top, err = strconv.Atoi(cmp.Or(strings.TrimSpace(top), strconv.Itoa(DefaultTop))); err != nil || opts.Top < 1 || opts.Top > maxTop {
		return opts, invalid("top", fmt.Sprintf("must be a whole number from 1 to %d", maxTop))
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
	key := fmt.Appendf(nil, "%d %d %q %q", opts.Since.Unix(), opts.Top, opts.Query, muted)
	for _, f := range feeds {
		key = fmt.Appendf(key, " %s %d %q %t %t %t", f.ID, f.Revision, f.Title, f.Failure != "", f.Read.IsZero(), f.Held.After(b.now()))
	}
	briefing, err := b.cache.get(ctx, string(key), func(ctx context.Context) (*Briefing, error) {
		return b.compose(ctx, opts, feeds, muted)
	})
	if err != nil {
		return nil, err
	}
	return briefing, admit.Work(ctx, briefing.bytes)
}

// compose lists the stages of a briefing.
func (b *Briefer) compose(ctx context.Context, opts Options, feeds []store.Feed, muted []string) (*Briefing, error) {
	briefing := &Briefing{
		Options: opts, Feeds: len(feeds), Muted: muted, made: b.now(),
		Reply: &api.StoriesReply{Stories: []api.Story{}, Articles: []api.Source{}, Warnings: []api.Warning{}},
	}
	briefing.warnOfFailures(feeds)
	pile, err := b.gather(ctx, briefing, feeds)
	if err != nil || briefing.Items == 0 {
		return briefing, err
	}
	groups, err := b.group(ctx, briefing, pile)
	if err != nil || len(groups) == 0 {
		return briefing, err
	}
	if err := b.tell(ctx, briefing, rank(groups, opts.Top)); err != nil {
		return nil, err
	}
	briefing.fit(max(opts.Top, DefaultTop) * wordsForStory)
	return briefing, nil
}

func (b *Briefing) warn(code, format string, args ...any) {
	b.Reply.Warnings = append(b.Reply.Warnings, api.Warning{Code: code, Message: fmt.Sprintf(format, args...)})
}

func (b *Briefing) warnOfFailures(feeds []store.Feed) {
	var failing []store.Feed
	unread := 0
	for _, f := range feeds {
		if f.Failure != "" || f.Held.After(b.made) {
			failing = append(failing, f)
		} else if f.Read.IsZero() {
			unread++
		}
	}
	if unread > 0 {
		b.warn("feeds_unread", "Feeds that are still to be read: %d.", unread)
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
