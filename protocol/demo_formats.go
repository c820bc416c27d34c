package protocol

import (
	"bytes"
	"compress/gzip"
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
