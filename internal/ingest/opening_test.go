package ingest_test

import "testing"

func TestPageDates(t *testing.T) {
	const day, h1 = "2025-03-04", "<h1>Pier closed</h1>"
	linked := func(data string) string { return `<script type="application/ld+json">` + data + `</script>` }
	for name, test := range map[string]struct{ markup, want string }{
		"a JSON-LD graph":         {linked(`{"@graph":[{"@type":"WebPage","datePublished":"2020-01-01"},{"@type":["NewsArticle"],"datePublished":"2025-03-04"}]}`) + h1 + brief, day},
		"Dublin Core":             {`<meta name="DC.Date" content="2025-03-04">` + h1 + brief, day},
		"a citation tag":          {`<meta name="citation_publication_date" content="2025/03/04">` + h1 + brief, day},
		"a time with its zone":    {h1 + `<time datetime="2025-03-04T23:30-05:00">Tuesday</time>` + brief, "2025-03-04T23:30:00-05:00"},
		"a time after an update":  {h1 + `<div>Updated <time datetime="2025-03-09"></time></div><div><time datetime="2025-03-04"></time></div>` + brief, day},
		"a time below the story":  {"<article>" + h1 + brief + `<footer><time datetime="2025-03-04">Tuesday</time></footer></article>`, day},
		"a byline":                {h1 + "<p>By Ines Holt | March 4th, 2025</p>" + brief, day},
		"German words":            {h1 + "<div>Veröffentlicht am 4. März 2025</div>" + brief, day},
		"a partial one, then one": {`<meta property="article:published_time" content="2025">` + h1 + "<p>4 March 2025</p>" + brief, day},
		"an ambiguous one":        {`<meta property="article:published_time" content="03.04.2024">` + h1 + brief, ""},
		"a year":                  {`<meta name="dc.date" content="2024">` + h1 + brief, ""},
		"today's, in a masthead":  {"<div>Sunday 9 March 2025</div>" + h1 + brief, ""},
		"a time in a sentence":    {h1 + `<p>The north pier was opened by the mayor on <time datetime="1990-05-01">1 May 1990</time>.</p>` + brief, ""},
	} {
		t.Run(name, func(t *testing.T) {
			if got := mustRead(t, newReader(t), "a.html", []byte(site("Courier", test.markup))).Published; got != test.want {
				t.Errorf("published = %q, want %q", got, test.want)
			}
		})
	}
}

func TestPageTitles(t *testing.T) {
	const whole, named = "Island loses its pier for a year - and its summer trade", `<meta property="og:site_name" content="Skarholm Courier">`
	for name, test := range map[string]struct{ title, markup string }{
		"a dash of its own":        {whole, ""},
		"the site after a dash":    {whole + " - Skarholm Courier", named},
		"the site first":           {"Skarholm Courier » " + whole, named},
		"a section and the site":   {whole + " | News | Courier", ""},
		"a heading":                {whole + " - Courier", "<h1>" + whole + "</h1>"},
		"the site as a heading":    {whole + " - Courier", "<h1>Courier</h1><h2>" + whole + "</h2>"},
		"a title for every page":   {"News from all of the islands", "<h1>" + whole + "</h1>"},
		"a label as a heading":     {"News", "<h1>Press release</h1><h2>" + whole + "</h2>"},
		"a logo above the heading": {"News", `<h1><a href="/">The voice of the isles</a></h1><h1>` + whole + "</h1>"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := mustRead(t, newReader(t), "a.html", []byte(site(test.title, test.markup+brief))).Title; got != whole {
				t.Errorf("title = %q", got)
			}
		})
	}
}

func TestDateOfPlainText(t *testing.T) {
	const day = "2025-03-04"
	for opening, want := range map[string]string{
		"Pier closed\n4 March 2025\n\n":                         day,
		"Tuesday, March 4, 2025\r\rPier closed\r":               day,
		"Pier closed\nPosted by Ines Holt on 4 March 2025\n":    day,
		"Pier closed\nUpdated 9 March 2025\nDate: 2025-03-04\n": day,
		"FOR IMMEDIATE RELEASE: March 4, 2025\nPier closed\n":   day,
		"Pier closed\n\nSKARHOLM, March 4, 2025 (Wire) - ":      day,
		"Markets on 4 March 2025 - what to watch\n":             "",
		"Fair set for 4 March 2025\n\n":                         "",
		"Pier closed\nDeadline: 4 March 2025\n":                 "",
		"Pier closed\n03/04/2025\n":                             "",
		"On Tuesday, 4 March 2025, the pier fell down.\n":       "",
		"By 4 March 2025 the pier had fallen down.\n":           "",
		second + "\n4 March 2025\n":                             "",
	} {
		t.Run(opening, func(t *testing.T) {
			if got := mustRead(t, newReader(t), "a.txt", []byte(opening+first)).Published; got != want {
				t.Errorf("published = %q, want %q", got, want)
			}
		})
	}
}

func TestHeadlineBelowOtherLines(t *testing.T) {
	for above, want := range map[string]string{
		"# FOR IMMEDIATE RELEASE":       "Pier closed",
		"Press release\n\n4 March 2025": "Pier closed",
		"Home > News > Harbour":         "Pier closed",
		first:                           "",
	} {
		t.Run(above, func(t *testing.T) {
			if got := mustRead(t, newReader(t), "a.md", []byte(above+"\n\n# Pier closed\n\n"+second)).Title; got != want {
				t.Errorf("title = %q, want %q", got, want)
			}
		})
	}
}
