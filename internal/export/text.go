package export

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// headSize is how much of a file is looked at to tell what it is.
const headSize = 16 << 10

const byteOrderMark = "\ufeff"

// Text returns a file as UTF-8 with Unix line ends, however an editor or PowerShell saved it.
func Text(in io.Reader) io.Reader { return plainText(buffer(in)) }

func buffer(in io.Reader) *bufio.Reader { return bufio.NewReaderSize(&stickyReader{in: in}, headSize) }

// stickyReader repeats its first error. A bufio.Reader reports one only once, and that may be to a Peek.
type stickyReader struct {
	in  io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.in.Read(p)
	}
	return n, s.err
}

// head returns the start of what is unread. An error is left for the next read to find.
func head(in *bufio.Reader) []byte {
	start, _ := in.Peek(headSize)
	return start
}

func plainText(in *bufio.Reader) *bufio.Reader {
	if wide := wideEncoding(head(in)); wide != nil {
		in = buffer(transform.NewReader(in, wide.NewDecoder()))
	}
	if bytes.HasPrefix(head(in), []byte(byteOrderMark)) {
		_, _ = in.Discard(len(byteOrderMark))
	}
	switch start := head(in); {
	case bytes.Contains(start, []byte("\r\n")):
		return buffer(transform.NewReader(in, lineEnds{}))
	case bytes.Count(start, []byte("\r")) > 1 && !bytes.Contains(start, []byte("\n")):
		return buffer(transform.NewReader(in, lineEnds{loneReturns: true}))
	}
	return in
}

// wideEncoding recognises UTF-16 and UTF-32, by their mark or by the zero bytes beside ASCII.
func wideEncoding(start []byte) encoding.Encoding {
	zeros := func(parity int) bool {
		for i, b := range start[:min(len(start), 8)] {
			if (b == 0) != (i%2 == parity) {
				return false
			}
		}
		return len(start) >= 8
	}
	switch {
	case bytes.HasPrefix(start, []byte("\xff\xfe\x00\x00")):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(start, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(start, []byte("\xff\xfe")), zeros(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(start, []byte("\xfe\xff")), zeros(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// lineEnds turns CRLF into LF. A lone CR stays, since on a console it overwrites the line, unless the file has no other line ends.
type lineEnds struct {
	transform.NopResetter
	loneReturns bool
}

func (l lineEnds) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for ; read < len(src); read++ {
		b, last := src[read], read+1 == len(src)
		switch {
		case b != '\r':
		case last && !atEOF:
			return written, read, transform.ErrShortSrc
		case !last && src[read+1] == '\n':
			continue
		case l.loneReturns:
			b = '\n'
		}
		if written == len(dst) {
			return written, read, transform.ErrShortDst
		}
		dst[written] = b
		written++
	}
	return written, read, nil
}
