package ingest_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"mime/quotedprintable"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
)

// story has figures and signs that a careless reader changes.
var story = []string{
	"The harbour board voted on Tuesday to spend €9 million, or £7.6 million, on a ramp for 10–15 ferries.",
	"Renée Falkner said that 3 of its 4 piles had rusted, and that tests at -4 degrees found gaps of < 2 mm.",
	"Work starts at 10:30 on 1 May, and R&D will take 11 weeks = 77 days.",
	"From June the fare for the café’s 1890 customers rises by 6%.",
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// wrap breaks a text into lines of from one to most words.
func wrap(random *rand.Rand, text string, most int) (lines []string) {
	for words := strings.Fields(text); len(words) > 0; {
		n := min(1+random.IntN(most), len(words))
		lines, words = append(lines, strings.Join(words[:n], " ")), words[n:]
	}
	return lines
}

func flat(text string) string { return strings.Join(strings.Fields(text), " ") }

func multipartOf(random *rand.Rand, kind string, parts ...string) string {
	boundary := fmt.Sprintf("=_%x", random.Uint64())
	return "Content-Type: multipart/" + kind + pick(random, "; ", ";\n\t", " (a comment); ") + `boundary="` + boundary + "\"\n\n" + pick(random, "", "This is MIME.\n") +
		"--" + boundary + "\n" + strings.Join(parts, "\n--"+boundary+"\n") + "\n--" + boundary + "--\n"
}

// textPart writes paragraphs as one part, in any type, charset and transfer encoding.
func textPart(t *testing.T, random *rand.Rand, paragraphs []string) string {
	kind, text := "text/plain", strings.Join(paragraphs, "\n\n")
	switch random.IntN(4) {
	case 0:
		kind, text = "TEXT/HTML", `<style>div.top{display:none}</style><div `+pick(random, `class="top"`, `style="max-height:0px"`, `style="height:0;overflow:hidden"`)+
			">A preview.</div><p>"+strings.ReplaceAll(html.EscapeString(text), "\n\n", "<p>")
	case 1:
		quote, delSp := pick(random, " ", "> ", ">", ">> "), pick(random, "", " ")
		kind, text = "text/plain; format=flowed"+map[string]string{" ": "; DelSp=Yes"}[delSp], quote+strings.Join(wrap(random, text, 9), " "+delSp+"\n"+quote)
	}
	charset := pick(random, "utf-8", "windows-1252")
	if charset != "utf-8" {
		text = string(encode(t, charmap.Windows1252, text))
	}
	transfer := pick(random, "8bit", "Base64", "quoted-printable")
	switch transfer {
	case "Base64":
		text = regexp.MustCompile(".{1,76}").ReplaceAllString(base64.StdEncoding.EncodeToString([]byte(text)), "${0}"+pick(random, "", " ", "\t")+"\n")
	case "quoted-printable":
		var quoted strings.Builder
		writer := quotedprintable.NewWriter(&quoted)
		if _, err := io.WriteString(writer, text); errors.Join(err, writer.Close()) != nil {
			t.Fatal(err)
		}
		text = strings.ReplaceAll(quoted.String(), "\r", "")
	}
	return "Content-Type: " + kind + fmt.Sprintf(pick(random, "; charset=%s", `; CHARSET="%s"`, "; charset=%s (Western)", "; (set by hand) charset=%s"), charset) +
		"\nContent-Transfer-Encoding: " + transfer + pick(random, "", " (safe)") + "\n\n" + text
}

// mailOf writes paragraphs as a tree of parts.
func mailOf(t *testing.T, random *rand.Rand, paragraphs []string, depth int) string {
	const picture = "Content-Type: image/png\nContent-Disposition: inline\nContent-Transfer-Encoding: base64\n\niVBORw0KGgo="
	if depth == 0 {
		return textPart(t, random, paragraphs)
	}
	inner := func(paragraphs []string) string { return mailOf(t, random, paragraphs, random.IntN(depth)) }
	switch half := len(paragraphs) / 2; random.IntN(5) {
	case 0:
		return multipartOf(random, "alternative", "\nSee the HTML.", inner(paragraphs))
	case 1:
		return multipartOf(random, "digest", "\n"+envelope+inner(paragraphs))
	case 2:
		return multipartOf(random, "mixed", "Content-Type: message/rfc822\n\n"+envelope+inner(paragraphs))
	case 3:
		if half > 0 {
			return multipartOf(random, "mixed", inner(paragraphs[:half]), picture, inner(paragraphs[half:]))
		}
	}
	return multipartOf(random, "related", inner(paragraphs), picture)
}

func TestMailInAnyFormGivesItsStory(t *testing.T) {
	reader, random := newReader(t), rand.New(rand.NewPCG(5, 6))
	for range 500 {
		file := strings.ReplaceAll(envelope+mailOf(t, random, story, random.IntN(4)), "\n", pick(random, "\n", "\r\n"))
		if doc, err := reader.File(t.Context(), "a.eml", []byte(file)); flat(doc.Text) != strings.Join(story, " ") || doc.Published != "2025-03-04T23:00:00-05:00" {
			t.Fatalf("%s\ngave %+v, %v", file, doc, err)
		}
	}
}

func TestSpeechInAnyFormGivesItsStory(t *testing.T) {
	// Each form is a file's head, and a cue made of its number, start, end and words.
	forms := []struct{ head, cue string }{
		{"", "%[1]d\n00:%[2]s,000 --> 00:%[3]s,000\n%[4]s\n\n"},
		{"", "%[1]d\n00:%[2]s --> 00:%[3]s\n<i>%[4]s</i>\n\n\n"},
		{"", "0:%[2]s.000,0:%[3]s.000\n%[4]s\n\n"},
		{"WEBVTT\n\n", "%[2]s.000 --> %[3]s.000 line:0 align:start\n%[4]s\n\n"},
		{"WEBVTT\n\nSTYLE\n::cue { color: red }\n\n", "NOTE check\nthis\n\nid-%[1]d\n%[2]s.000 --> %[3]s.000\n<c.loud>%[4]s</c>\n\n"},
		{"", "[00:%[2]s - 00:%[3]s] %[4]s\n"},
		{"", "[%[2]s.000 --> %[3]s.000]  %[4]s\n"},
		{"", "(%[2]s) %[4]s\n\n"},
		{"", "00:%[2]s %[4]s\n"},
		{"", "%[2]s\n%[4]s\n"},
	}
	reader, random := newReader(t), rand.New(rand.NewPCG(7, 8))
	for range 1000 {
		form, label := pick(random, forms...), pick(random, "", "%s: ", "<v %s>", "%s:\n")
		file, want, n := form.head, "", 0
		for i, speaker := range []string{"Ida Voss", "DR. HOLT"} {
			turn, named := strings.Join(story[2*i:2*i+2], " "), ""
			if label != "" {
				named, want = fmt.Sprintf(label, speaker), want+speaker+": "
			}
			want += turn + " "
			for _, words := range wrap(random, turn, 12) {
				if form.head != "" {
					words = html.EscapeString(words)
				}
				// A line that is only a time cannot be told from a transcript's own.
				if !strings.Contains(words, "10:30") {
					words = strings.Replace(words, " ", pick(random, " ", "\n", "\n\n"), 1)
				} else if words == "10:30" {
					words = "<b>10:30</b>"
				}
				at := func(second int) string { return fmt.Sprintf("%02d:%02d", second/60, second%60) }
				file, n = file+fmt.Sprintf(form.cue, n+1, at(4*n), at(4*n+4), named+words), n+1
			}
		}
		file = strings.ReplaceAll(file, "\n", pick(random, "\n", "\r\n"))
		if doc, err := reader.File(t.Context(), "a.txt", []byte(file)); flat(doc.Text) != flat(want) {
			t.Fatalf("%s\ngave %q, %v", file, doc.Text, err)
		}
	}
}
