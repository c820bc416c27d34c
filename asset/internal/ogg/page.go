package ogg

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/q2vk/q2vk/asset/internal/field"
)

const (
	pageHeaderSize = 27
	fullSegment    = 255 // its packet goes on in the next
	flagLastPage   = 4
	maxPacketSize  = 16 << 20 // cover art makes for a long comment
)

// packets splits the first stream of an Ogg file, reusing its memory.
type packets struct {
	r      io.Reader
	page   []byte
	packet []byte
	serial int64 // -1 before the first page

	segments, body []byte // of the page, not yet used
	lastPage       bool
	position       int64 // in frames, at the end of the page
}

// next returns a packet that is valid until the next call, or [io.EOF]. A file that is
// cut short ends at its last whole page.
func (p *packets) next() ([]byte, error) {
	p.packet = p.packet[:0]
	for {
		for len(p.segments) == 0 {
			if p.lastPage {
				return nil, io.EOF
			}
			if err := p.readPage(); errors.Is(err, io.ErrUnexpectedEOF) {
				return nil, io.EOF
			} else if err != nil {
				return nil, err
			}
		}
		size := p.segments[0]
		p.packet, p.segments, p.body = append(p.packet, p.body[:size]...), p.segments[1:], p.body[size:]
		if size < fullSegment {
			return p.packet, nil
		}
		if len(p.packet) > maxPacketSize {
			return nil, fmt.Errorf("a packet is over the limit of %d bytes", maxPacketSize)
		}
	}
}

func (p *packets) readPage() error {
	p.page = p.page[:0]
	if err := p.fill(pageHeaderSize); err != nil {
		return err
	}
	if string(p.page[:4]) != Magic {
		return errors.New("an Ogg page is not where it should be")
	}
	if err := p.fill(int(p.page[26])); err != nil {
		return err
	}
	bodyStart, size := len(p.page), 0
	for _, segment := range p.page[pageHeaderSize:] {
		size += int(segment)
	}
	if err := p.fill(size); err != nil {
		return err
	}
	stated := field.Uint32(p.page, 22)
	clear(p.page[22:26])
	if stated != int64(checksum(p.page)) {
		return errors.New("an Ogg page fails its checksum")
	}
	if serial := field.Uint32(p.page, 14); p.serial < 0 || p.serial == serial {
		p.serial, p.segments, p.body = serial, p.page[pageHeaderSize:bodyStart], p.page[bodyStart:]
		p.lastPage, p.position = p.page[5]&flagLastPage != 0, int64(binary.LittleEndian.Uint64(p.page[6:]))
	}
	return nil
}

func (p *packets) fill(count int) error {
	start := len(p.page)
	p.page = slices.Grow(p.page, count)[:start+count]
	_, err := io.ReadFull(p.r, p.page[start:])
	return err
}

// checksumTable is for a CRC that, unlike those of hash/crc32, takes the top bit first.
var checksumTable = func() (table [256]uint32) {
	const polynomial = 0x04c11db7
	for i := range table {
		sum := uint32(i) << 24
		for range 8 {
			sum = sum<<1 ^ sum>>31*polynomial
		}
		table[i] = sum
	}
	return table
}()

func checksum(page []byte) (sum uint32) {
	for _, b := range page {
		sum = sum<<8 ^ checksumTable[byte(sum>>24)^b]
	}
	return sum
}
