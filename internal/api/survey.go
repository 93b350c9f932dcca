package api

import (
	"bytes"
	"fmt"
)

// maxValues bounds the values in one request. Decoded, "{}," takes some sixty
// times its three bytes, so the size of the body is no bound on memory.
const maxValues = 1_000_000

// survey is what one quick pass tells of a JSON request. It lets one that is
// past a limit be refused undecoded. Its counts may be low, but never high.
type survey struct {
	articles, values int
	textBytes        int64
	// fromID is the request from the value of its id onwards.
	fromID []byte
}

func surveyOf(data []byte) survey {
	const inRequest, inList, inArticle = 1, 2, 3 // depths
	var (
		s          survey
		depth      int
		ofArticles bool
		// last is the latest string, and key is the one whose value comes next.
		last, key []byte
	)
	is := func(name string) bool { return bytes.EqualFold(key, []byte(name)) }
	for i := 0; i < len(data) && s.values <= maxValues; i++ {
		switch data[i] {
		case '"':
			last = stringAt(data[i+1:])
			if depth == inArticle && ofArticles && is("text") {
				s.textBytes += leastDecoded(last)
			}
			i += len(last) + 1
		case ':':
			if key = last; depth == inRequest && is("id") {
				s.fromID = data[i+1:]
			}
		case '[', '{':
			if depth++; depth == inList {
				ofArticles = is("articles") || is("known")
			} else if depth == inArticle && ofArticles {
				s.articles++
			}
			key = nil
		case ']', '}':
			depth--
		case ',':
			key, s.values = nil, s.values+1
		}
	}
	return s
}

// stringAt takes what follows an opening quote, and returns it up to the closing one.
func stringAt(data []byte) []byte {
	for end := 0; ; end++ {
		quote := bytes.IndexByte(data[end:], '"')
		if quote < 0 {
			return data
		}
		end += quote
		if backslashes := end - len(bytes.TrimRight(data[:end], `\`)); backslashes%2 == 0 {
			return data[:end]
		}
	}
}

// leastDecoded counts each escape, such as \n or \u00e9, as one byte.
func leastDecoded(escaped []byte) int64 {
	return int64(len(escaped) - bytes.Count(escaped, []byte(`\`)) - len("0000")*bytes.Count(escaped, []byte(`\u`)))
}

func (s survey) check(l Limits) error {
	if err := l.checkCount(s.articles); err != nil {
		return err
	}
	if s.values > maxValues {
		return tooLarge("", fmt.Sprintf("the request holds more values than the limit of %d", maxValues))
	}
	return l.checkText(s.textBytes)
}

// id returns the request's id, or nil, even if the rest of it is at fault.
func (s survey) id() any {
	if id, err := newDecoder(s.fromID).Token(); err == nil && validID(id) {
		return id
	}
	return nil
}
