package plain_test

import (
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/ingest/plain"
)

func TestParseDate(t *testing.T) {
	const day = "2011-05-10T00:00:00Z"
	for value, want := range map[string]string{
		"2011-05-10": day, " 2011/5/10 ": day, "20110510": day, "2011年5月10日": day,
		"10 May 2011": day, "May 10, 2011": day, "Tuesday, 10th of May, 2011": day, "10-MAY-2011": day,
		"10. Mai 2011": day, "10 de mayo de 2011": day, "2011. május 10.": day, "10 мая 2011 г.": day,
		"mar, 10 mag 2011": day, "Tue, 10 May 11": day,
		"Sept. 3, 2011": "2011-09-03T00:00:00Z", "1er août 2011": "2011-08-01T00:00:00Z",
		"25.12.2011": "2011-12-25T00:00:00Z", "12/25/2011": "2011-12-25T00:00:00Z", "04.04.2011": "2011-04-04T00:00:00Z",

		"2011-05-10T23:30:00.25-03:30":          "2011-05-10T23:30:00.25-03:30",
		"2011-05-10 09:30:00+0200":              "2011-05-10T09:30:00+02:00",
		"2011-05-10T09:30":                      "2011-05-10T09:30:00Z",
		"2011-05-10T09:30:00Z":                  "2011-05-10T09:30:00Z",
		"2011-05-10 09:30:00 +0000 UTC":         "2011-05-10T09:30:00Z",
		"Tue, 10 May 2011 16:15 EDT":            "2011-05-10T16:15:00-04:00",
		"Tue, 10 May 2011 16:15:00 +0100 (BST)": "2011-05-10T16:15:00+01:00",
		"Tue, May 10 2011 02:02:33 PM":          "2011-05-10T14:02:33Z",
		"May 10, 2011 at 12:05 a.m. PST":        "2011-05-10T00:05:00-08:00",
		"Tue May 10 15:04:05 GMT+2 2011":        "2011-05-10T15:04:05+02:00",
		"09:30 Oct 10, 2011":                    "2011-10-10T09:30:00Z",

		"": "", "2011": "", "May 2011": "", "2011-05": "", "10 May": "", "03.04.2024": "", "01/02/2024": "", "10/05/11": "",
		"31 April 2011": "", "2011-13-01": "", "2011-05-10T25:00:00Z": "", "10 jui 2011": "", "yesterday": "",
		"10-12 May 2011": "", "10 May 2011 or 11 May 2011": "",
	} {
		t.Run(value, func(t *testing.T) {
			got := ""
			if date, ok := plain.ParseDate(value); ok {
				got = date.Format(time.RFC3339Nano)
			}
			if got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
