package segment

// Signs is the set of rare characters that a text may hold. The search for a
// sentence's end collects it, so that no rule has to search the sentence again
// for a character that is not there.
type Signs uint8

// The signs.
const (
	terminatorSign Signs = 1 << iota
	quoteSign
	// Colon is ":".
	Colon
	// Bracket is "(".
	Bracket
	// WebSign is "/", "|" or "@".
	WebSign
	// OddSpace is a line end or a no-break space.
	OddSpace

	// AnySigns stands for a text that was not searched.
	AnySigns = ^Signs(0)
)

// signOf gives the signs that each byte can start.
var signOf = [256]Signs{
	'.': terminatorSign, '!': terminatorSign, '?': terminatorSign, 0xd6: terminatorSign, 0xd8: terminatorSign,
	0xdb: terminatorSign, 0xe0: terminatorSign, 0xe1: terminatorSign, 0xef: terminatorSign,
	0xe2: terminatorSign | quoteSign, 0xe3: terminatorSign | quoteSign,
	'"': quoteSign, '\'': quoteSign, '`': quoteSign, 0xc2: quoteSign | OddSpace, '\n': OddSpace, '\r': OddSpace,
	':': Colon, '(': Bracket, '/': WebSign, '|': WebSign, '@': WebSign,
}

// seek returns the index of the first byte of s from i on that has a wanted sign,
// or len(s), and the signs up to it. Those bytes are rare, so it tests eight at a time.
func seek(table *[256]Signs, wanted Signs, s string, i int) (int, Signs) {
	var passed Signs
	for ; i+8 <= len(s); i += 8 {
		b := s[i : i+8]
		signs := table[b[0]] | table[b[1]] | table[b[2]] | table[b[3]] | table[b[4]] | table[b[5]] | table[b[6]] | table[b[7]]
		if signs&wanted != 0 {
			break
		}
		passed |= signs
	}
	for ; i < len(s); i++ {
		if passed |= table[s[i]]; passed&wanted != 0 {
			break
		}
	}
	return i, passed
}
