package ingest_test

import (
	"encoding/base64"
	"strings"
	"testing"
)

const envelope = "From: =?utf-8?q?Caf=C3=A9_News?= <news@example.org>\nTo: desk@example.org\nSubject: Fwd: =?windows-1252?q?Pier=92s_end?=\nDate: Tue, 4 Mar 2025 23:00:00 -0500\n"

func TestMail(t *testing.T) {
	const want = "The café is shut.\n\nIt opens in May."
	parts := func(kind string, parts ...string) string {
		return "Content-Type: multipart/" + kind + "; boundary=" + kind + "\n\n--" + kind + "\n" + strings.Join(parts, "\n--"+kind+"\n") + "\n--" + kind + "--\n"
	}
	markup := "Content-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: base64\n\n" +
		base64.StdEncoding.EncodeToString([]byte(`<div style="display:none">Preview</div><p>The café is shut.<p>It opens in May.`))
	for name, content := range map[string]string{
		"with no type":      "\n" + want,
		"quoted-printable":  "Content-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: Quoted-Printable\n\nThe caf=E9 is sh=\nut.\n\nIt opens in May.",
		"flowed and signed": "Content-Type: text/plain; format=flowed\n\n> The café \n> is shut.\n>\nIt opens in May.\n-- \nInes",
		"HTML and a file":   parts("mixed", parts("alternative", "\nSee the HTML.", markup), "Content-Disposition: attachment\n\nA list."),
		"passed on inline":  "\n---------- Forwarded message ---------\nFrom: Ines <i@example.org>\nDate: Tue, 4 Mar 2025 23:00:00 -0500\nSubject: Pier\n\n" + want,
		"passed on whole":   parts("mixed", "Content-Type: message/rfc822\n\nFrom: i@example.org\nDate: 4 Mar 2025 23:00 EST\n"+markup),
	} {
		for ends, end := range map[string]string{"LF": "\n", "CRLF": "\r\n", "CR": "\r"} {
			t.Run(name+" with "+ends, func(t *testing.T) {
				doc := mustRead(t, newReader(t), "a.eml", []byte(strings.ReplaceAll(envelope+content, "\n", end)))
				if doc.Text != want || doc.Title != "Pier’s end" || doc.Source != "Café News" || doc.Published != "2025-03-04T23:00:00-05:00" {
					t.Errorf("got %+v", doc)
				}
			})
		}
	}
	_, err := newReader(t).File(t.Context(), "a.eml", []byte(envelope+parts("mixed", "Content-Type: application/pdf\n\n%")))
	wantCause(t, err, "only attachments")
}

func TestStoryThatOpensLikeAFieldIsKept(t *testing.T) {
	const story = "Subject: the pier was all that the board spoke of."
	if got := mustRead(t, newReader(t), "a.eml", []byte(envelope+"\nFrom: Post\nSent: Monday\nTo: Tom\n\n"+story)).Text; got != story {
		t.Errorf("text = %q", got)
	}
}

func TestMemoIsNotMail(t *testing.T) {
	const memo = "From: The board\nSubject: The pier\n\nIt is shut."
	if got := mustRead(t, newReader(t), "memo.txt", []byte(memo)).Text; got != memo {
		t.Errorf("text = %q", got)
	}
}

func TestForwardedStoryKeepsItsDate(t *testing.T) {
	const note, sent = "Have a look.\n-- \nIda\n\n", "2025-02-18T15:34:00Z"
	for name, test := range map[string]struct{ content, date string }{
		"under a rule":           {"\n" + note + "---------- Forwarded message ---------\nFrom: Post <p@example.org>\nDate: Tue, Feb 18, 2025 at 3:34\u202FPM\nSubject: Pier\nTo: <a@example.org>,\n<b@example.org>\n\n\n", sent},
		"in quotation marks":     {"\n" + note + "> Begin forwarded message:\n>\n> From: Post\n> Subject: Pier\n> Date: 18 February 2025 at 15:34:00 GMT\n>\n> ", sent},
		"in German":              {"\n" + note + "________\n*Von:* Post\n*Gesendet:* Dienstag, 18. Februar 2025 15:34\n*Betreff:* Pier\n\n", sent},
		"below an attribution":   {"\n" + note + "On Tue, 18 Feb 2025 at 15:34, Post <p24@example.org> wrote:\n> ", sent},
		"in a table":             {"Content-Type: text/html\n\n<p>Have a look.<p>-------- Forwarded Message --------<table><tr><th>Subject:<td>Pier<tr><th>Date:<td>18 Feb 2025 15:34<tr><th>From:<td>Post</table>", sent},
		"twice":                  {"\n" + note + "From: Tom\nSent: 1 March 2025\nTo: Ida\n\nFrom: Post\nSent: 18 February 2025 15:34\nTo: Tom\n\n", sent},
		"with an ambiguous date": {"\n" + note + "From: Post\nSent: 02/03/2025 15:34\nTo: Tom\n\n", ""},
		"as a part":              {"Content-Type: multipart/mixed; boundary=--=b\n\n----=b\n\n" + note + "----=b\nContent-Type: message/rfc822\n\nDate: 18 Feb 2025 15:34 GMT\n\n", sent},
	} {
		t.Run(name, func(t *testing.T) {
			if doc := mustRead(t, newReader(t), "a.eml", []byte(envelope+test.content+first)); doc.Text != "Have a look.\n\n"+first || doc.Published != test.date {
				t.Errorf("got %+v", doc)
			}
		})
	}
}
