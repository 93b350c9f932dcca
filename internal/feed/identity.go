package feed

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"
	"time"
)

// marks are digests of the parts of an entry, empty for a part that it lacks.
// They are stored, so a change to how they are made would make every item new.
type marks struct{ id, link, title, text, date string }

func marksOf(e entry) marks {
	id, date := e.id, ""
	if link := webLink(nil, id); link != "" {
		id = LinkKey(link)
	}
	if !e.published.IsZero() {
		date = e.published.UTC().Format(time.RFC3339)
	}
	return marks{digest(id), digest(LinkKey(e.URL)), digest(e.Title), digest(e.Text), digest(date)}
}

func digest(part string) string {
	if part == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(part))
	return base64.RawStdEncoding.EncodeToString(sum[:9])
}

func (m marks) String() string {
	return strings.Join([]string{m.id, m.link, m.title, m.text, m.date}, ",")
}

func parseMarks(text string) marks {
	var parts [5]string
	copy(parts[:], strings.Split(text, ","))
	return marks{parts[0], parts[1], parts[2], parts[3], parts[4]}
}

// exact is the same for two entries that are one item beyond doubt.
func (m marks) exact() [3]string { return [3]string{cmp.Or(m.link, m.id), m.title, m.text} }

// recognize returns, for each of a feed's entries, the index of the stored item
// that it is, or -1. No part can be trusted alone: feeds give every item one
// link or one id, make new ids at each edit, or give neither. So the rules go
// from sure to likely, and each stored item is matched once.
func recognize(entries, stored []marks) []int {
	ids, links := map[string]int{}, map[string]int{}
	for _, m := range entries {
		ids[m.id]++
		links[m.link]++
	}
	both := func(a, b string) bool { return a != "" && a == b }
	rules := []func(a, b marks) bool{
		func(a, b marks) bool { return both(a.id, b.id) && ids[a.id] == 1 },
		// With no ids to say otherwise, a link of its own is enough.
		func(a, b marks) bool {
			return both(a.link, b.link) && links[a.link] == 1 &&
				(a.id == "" || b.id == "" || both(a.title, b.title) || both(a.text, b.text) || both(a.date, b.date))
		},
		// It has moved, or its link has a parameter that is not known as tracking.
		func(a, b marks) bool { return a.title == b.title && both(a.text, b.text) && a.date == b.date },
		// Neither id nor link tells, and one of its title and text was edited.
		func(a, b marks) bool {
			return a.id == b.id && a.link == b.link && a.date == b.date &&
				(both(a.text, b.text) || a.title == b.title && cmp.Or(a.title, a.date) != "")
		},
	}

	found, taken := slices.Repeat([]int{-1}, len(entries)), make([]bool, len(stored))
	exact := make(map[[3]string]int, len(stored))
	for at, m := range stored {
		exact[m.exact()] = at
	}
	for i, m := range entries {
		if at, ok := exact[m.exact()]; ok {
			found[i], taken[at] = at, true
		}
	}
	for _, same := range rules {
		for i, m := range entries {
			for at := len(stored) - 1; at >= 0 && found[i] < 0; at-- {
				if !taken[at] && same(m, stored[at]) {
					found[i], taken[at] = at, true
				}
			}
		}
	}
	return found
}
