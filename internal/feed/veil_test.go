package feed

import (
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/store"
)

func TestShownHidesEveryValue(t *testing.T) {
	for address, want := range map[string]string{
		"https://ann:pw@coast.example/feed?accessKey=a&sig=b=&c#d": "https://coast.example/feed?accessKey=xxxxx&sig=xxxxx&xxxxx",
		"https://coast.example/feed?c2VjcmV0==":                    "https://coast.example/feed?xxxxx",
		"coast example/feed?jwt=a":                                 "coast example/feed?jwt=xxxxx",
	} {
		if got := Shown(address); got != want {
			t.Errorf("%s is shown as %s", address, got)
		}
	}
}

func TestAVeilHidesSecretsAndNoWords(t *testing.T) {
	const site = "https://coast.example"
	for name, test := range map[string]struct{ feed, given, want string }{
		"a value in a link":         {"/feed?k=abc", site + "/a?id=3&k=abc", site + "/a?id=3"},
		"under another name":        {"/feed?k=hunter2", site + "/a?auth=hunter2", site + "/a"},
		"encoded otherwise":         {"/feed?k=a%2Fb+c", site + "/a?k=a/b%20c", site + "/a"},
		"inside another address":    {"/feed?k=hunter2", site + "/out?to=%2Fa%3Fk%3Dhunter2", site + "/out"},
		"in a fragment":             {"/feed?k=hunter2", site + "/a#k=hunter2", site + "/a"},
		"a token in a link's path":  {"/f3a9c1d07b/feed", site + "/f3a9c1d07b/a", site + "/"},
		"the feed's own address":    {"/private/feed", site + "/private/feed#top", site + "/"},
		"a token in prose":          {"/feed?k=ab-f3a9c1d07b", "The feed of ab-f3a9c1d07b.", "The feed of xxxxx."},
		"a link in prose":           {"/feed?k=abc", "Leave at " + site + "/stop?k=abc.", "Leave at " + site + "/stop."},
		"a link's own password":     {"/feed", "https://ann:pw@coast.example/a", site + "/a"},
		"a word that is sought":     {"/feed?q=elections", "The elections: " + site + "/elections/a", ""},
		"a section":                 {"/r/AskHistorians/formula1/feed", site + "/r/AskHistorians/formula1/a", ""},
		"a short value, by chance":  {"/feed?cat=5", site + "/?p=5", ""},
		"the feed's script, reused": {"/index.php?feed=rss2", site + "/index.php?p=5", ""},
	} {
		if test.want == "" {
			test.want = test.given
		}
		if got := VeilOf(store.Feed{Location: site + test.feed}).Text(test.given); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
