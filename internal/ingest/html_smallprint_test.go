package ingest_test

import (
	"strings"
	"testing"
)

func TestSmallPrint(t *testing.T) {
	const notice = "Tarn Marine is a maker of ropes and chains, with offices in nine countries."
	story := strings.Repeat("<p>The harbour board closed the north pier on Monday, after a storm tore away its railings.</p>", 8)
	styled := func(size string) string { return `<p style="color: grey; font-size: ` + size + `">` + notice + "</p>" }
	for _, tc := range []struct {
		name, body string
		kept       bool
	}{
		{"closing in pixels", story + styled("11px"), false},
		{"closing in rem", story + styled("0.7rem"), false},
		{"closing in ordinary type", story + styled("16px"), true},
		{"inside the story", story + styled("11px") + story, true},
		{"most of the story", story + strings.Repeat(styled("11px"), 9), true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			doc, err := newReader(t).File(t.Context(), "pier.html", []byte("<html><body><article>"+tc.body+"</article></body></html>"))
			if err != nil {
				t.Fatal(err)
			}
			if kept := strings.Contains(doc.Text, notice); kept != tc.kept {
				t.Errorf("kept = %v, want %v", kept, tc.kept)
			}
		})
	}
}
