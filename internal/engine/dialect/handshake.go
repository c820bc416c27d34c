package dialect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A connection begins with four packets of text, whose last words are made and read here:
//
//	client  getchallenge
//	server  challenge N OFFER
//	client  connect NUMBER QPORT N "USERINFO" TERMS
//	server  client_connect CONFIRMATION

// Offer names the dialects that our server speaks.
const Offer = "p=34,35,36 " + wideOffer

const wideOffer = "q2vk=1"

// Choose returns the best dialect in an offer, or else Classic. It takes none with a number
// above the highest, unless that is zero.
func Choose(offer []string, highest int) *Dialect {
	var numbers []string
	for _, word := range offer {
		if list, ok := strings.CutPrefix(word, "p="); ok {
			numbers = append(numbers, strings.Split(list, ",")...)
		} else if word == wideOffer {
			numbers = append(numbers, fmt.Sprint(Wide.Number))
		}
	}
	for _, d := range slices.Backward(Spoken[:]) {
		if slices.Contains(numbers, fmt.Sprint(d.Number)) && (highest == 0 || int(d.Number) <= highest) {
			return d
		}
	}
	return Classic
}

// Terms is what a client asks for, with a space before each word.
func (d *Dialect) Terms() string {
	switch d.Opening {
	case R1Q2Opening:
		return fmt.Sprintf(" %d %d", ClassicPayload, d.Minor)
	case Q2PROOpening:
		return fmt.Sprintf(" %d 1 1 %d", ClassicPayload, d.Minor) // fragments and compression
	}
	return ""
}

// Accept returns what a server speaks to a client that asks for a protocol on some terms,
// or false if it is not spoken.
func Accept(number int, terms []string) (*Dialect, Framing, bool) {
	i := slices.IndexFunc(Spoken[:], func(d *Dialect) bool { return int(d.Number) == number })
	if i < 0 {
		return nil, Framing{}, false
	}
	term := func(place, absent, least, most int) int {
		if place >= len(terms) {
			return absent
		}
		value, _ := strconv.Atoi(terms[place])
		return min(max(value, least), most)
	}
	d := Spoken[i]
	framing := d.Framing
	switch d.Opening {
	case R1Q2Opening:
		d, _ = d.Variant(uint16(term(1, oldestR1Q2, oldestR1Q2, newestR1Q2)), Unextended)
	case Q2PROOpening:
		const smallestPiece, unusedMinor = 512, 1016
		if size := term(0, 0, 0, framing.Piece); size > 0 {
			framing.Piece = max(size, smallestPiece)
		}
		if term(1, 1, 0, 1) == 0 {
			framing = r1q2Framing
		}
		framing.Deflated = term(2, 1, 0, 1) == 1
		minor := term(3, oldestQ2PRO, oldestQ2PRO, newestQ2PRO)
		if minor == unusedMinor {
			minor = oldestQ2PRO
		}
		d, _ = d.Variant(uint16(minor), Unextended)
	}
	return d, framing, true
}

// Confirmation tells a client of the framing that it has got, with a space before each word.
func (d *Dialect) Confirmation(framing Framing) string {
	switch {
	case d.Framing.Fragments != OffsetFragments:
		return ""
	case framing.Fragments == NoFragments:
		return " nc=0"
	}
	return " nc=1"
}

// Confirmed returns the framing that a server's confirmation names.
func (d *Dialect) Confirmed(words []string) Framing {
	if d.Framing.Fragments == OffsetFragments && slices.Contains(words, "nc=0") {
		return r1q2Framing
	}
	return d.Framing
}
