package export

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

var errLinkOut = errors.New("it is a link that leads out of the input, and was not followed")

// readPath reads what the user named, which may itself be a link or a pipe.
func (r *reader) readPath(path string, stdin io.Reader) error {
	if path == "-" {
		if stdin == nil {
			return errors.New("there is no standard input")
		}
		r.readStream(entry{path: "standard input", names: []string{stdinName}, given: 1}, stdin)
		return nil
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	e := entry{path: path, names: below(nil, absolute)}
	e.given = len(e.names)
	switch {
	case info.IsDir():
		if e.onDisk, err = filepath.EvalSymlinks(absolute); err != nil {
			return err
		}
		r.readFolder(e, e.onDisk)
	case info.Mode().IsRegular():
		e.onDisk = absolute
		r.readFile(e)
	default:
		r.readStream(e, file)
	}
	return nil
}

func (r *reader) readStream(e entry, in io.Reader) {
	e.budget = r.newBudget(r.ctx)
	e.stream = e.budget.storedBytes(in)
	r.readFile(e)
}

func (r *reader) readFolder(folder entry, top string) {
	children, err := os.ReadDir(folder.onDisk)
	if err != nil {
		r.tally.lost(Problem{Path: folder.path, Err: err})
	}
	for _, child := range children {
		if r.ctx.Err() != nil {
			return
		}
		e := entry{
			path:   filepath.Join(folder.path, child.Name()),
			onDisk: filepath.Join(folder.onDisk, child.Name()),
			names:  below(folder.names, child.Name()),
			given:  folder.given,
		}
		switch {
		case child.IsDir():
			if r.countFile() && !r.needlessFolder(e) {
				r.readFolder(e, top)
			}
		case child.Type().IsRegular():
			r.readFile(e)
		case child.Type()&fs.ModeSymlink != 0:
			r.readLink(e, top)
		}
	}
}

// readLink follows a link to a file within the input, whose name may say what the file is. A folder there is read
// where it really is.
func (r *reader) readLink(e entry, top string) {
	target, err := filepath.EvalSymlinks(e.onDisk)
	if err != nil {
		r.tally.problem(Problem{Path: e.path, Err: errors.New("it is a link that leads nowhere")})
		return
	}
	if relative, err := filepath.Rel(top, target); err != nil || !filepath.IsLocal(relative) {
		r.tally.problem(Problem{Path: e.path, Err: errLinkOut})
		return
	}
	if info, err := os.Stat(target); err == nil && info.Mode().IsRegular() {
		e.onDisk = target
		r.readFile(e)
	}
}

// countFile reports whether the read may go on.
func (r *reader) countFile() bool {
	if r.files.Add(1) > r.limits.files {
		r.stop(fmt.Errorf("the input is %w of %d files", ErrLimit, r.limits.files))
	}
	return r.ctx.Err() == nil
}
