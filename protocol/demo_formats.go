package protocol

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// maxUnpackedDemo bounds what a gzipped demo unpacks to, in bytes.
const maxUnpackedDemo = 512 << 20

// unpackDemo undoes gzip, if that is what the data is. It measures first, so that a
// refusal takes no memory.
func unpackDemo(data []byte) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte("\x1f\x8b\x08")) {
		return data, nil
	}
	size, err := gunzip(io.Discard, data)
	switch {
	case size > maxUnpackedDemo:
		return nil, fmt.Errorf("unpacked, the demo is over the limit of %d MiB", maxUnpackedDemo>>20)
	case size > 0 && (errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrHeader)):
		// It is cut short, which its blocks will show, or has padding after its end.
	case err != nil:
		return nil, fmt.Errorf("the compressed demo is damaged: %w", err)
	}
	unpacked := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, _ = gunzip(unpacked, data) // it ends as it did above
	return unpacked.Bytes(), nil
}

func gunzip(to io.Writer, data []byte) (int64, error) {
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return 0, err
	}
	return io.Copy(to, io.LimitReader(reader, maxUnpackedDemo+1))
}

// refuseMultiView names Q2PRO's format: a signature, then blocks after 16-bit lengths.
func refuseMultiView(data []byte) error {
	rest, isMultiView := bytes.CutPrefix(data, []byte("MVD2"))
	if !isMultiView {
		return nil
	}
	if len(rest) <= 2 || int(binary.LittleEndian.Uint16(rest)) > len(rest)-2 {
		return errors.New("a damaged multi-view demo (MVD): it ends before its first block does")
	}
	return errors.New("a multi-view demo (MVD), which q2vk does not play: play it in Q2PRO, and record a .dm2 there")
}
