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
		"passed on inline":  "\n---------- Forwarded message ---------\nFrom: Ines <i@example.org>\nDate: Monday\nSubject: Pier\n\n" + want,
		"passed on whole":   parts("mixed", "Content-Type: message/rfc822\n\nFrom: i@example.org\n"+markup),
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

func TestMemoIsNotMail(t *testing.T) {
	const memo = "From: The board\nSubject: The pier\n\nIt is shut."
	if got := mustRead(t, newReader(t), "memo.txt", []byte(memo)).Text; got != memo {
		t.Errorf("text = %q", got)
	}
}
