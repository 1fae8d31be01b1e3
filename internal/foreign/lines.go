package foreign

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// Lines calls visit for each line of a stream, without its ending. What a line has beyond limit bytes is dropped.
func Lines(in io.Reader, limit int, visit func(line string)) error {
	buffered := bufio.NewReaderSize(in, max(limit, 64<<10))
	for overlong := false; ; {
		line, err := buffered.ReadSlice('\n')
		if len(line) > 0 && !overlong {
			visit(string(bytes.TrimRight(line[:min(len(line), limit)], "\r\n")))
		}
		if overlong = errors.Is(err, bufio.ErrBufferFull); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil && !overlong {
			return err
		}
	}
}
