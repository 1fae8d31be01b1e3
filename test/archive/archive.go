// Package archive packs files as people send them. It panics where memory or a test's own folder cannot be written.
package archive

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ulikunitz/xz"
)

// Files are contents by path.
type Files map[string]string

// Must returns a value that came without an error.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Check panics on an error.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Save writes the files into a folder, and returns that.
func (f Files) Save(dir string) string {
	for name, text := range f {
		Check(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		Check(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

// Folder saves the files for the length of a test.
func (f Files) Folder(t testing.TB) string { return f.Save(t.TempDir()) }

// With adds other files.
func (f Files) With(others Files) Files {
	both := maps.Clone(f)
	maps.Copy(both, others)
	return both
}

// Under moves the files into a folder.
func (f Files) Under(folder string) Files {
	moved := Files{}
	for name, text := range f {
		moved[folder+"/"+name] = text
	}
	return moved
}

// Each changes every file's content.
func (f Files) Each(change func(string) string) Files {
	changed := Files{}
	for name, text := range f {
		changed[name] = change(text)
	}
	return changed
}

// Tar has its members in reverse order, so that nothing relies on the order of a folder.
func (f Files) Tar() string {
	var out strings.Builder
	w := tar.NewWriter(&out)
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(f))) {
		Check(w.WriteHeader(&tar.Header{Name: "./" + name, Size: int64(len(f[name])), Mode: 0o600}))
		Must(io.WriteString(w, f[name]))
	}
	Check(w.Close())
	return out.String()
}

// Zip packs the files.
func (f Files) Zip() string {
	var out strings.Builder
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		Must(io.WriteString(Must(w.Create(name)), f[name]))
	}
	Check(w.Close())
	return out.String()
}

// Gzip compresses a text.
func Gzip(text string) string {
	return compress(text, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })
}

// Xz compresses a text.
func Xz(text string) string {
	return compress(text, func(w io.Writer) io.WriteCloser { return Must(xz.WriterConfig{DictCap: 1 << 16}.NewWriter(w)) })
}

func compress(text string, open func(io.Writer) io.WriteCloser) string {
	var out strings.Builder
	w := open(&out)
	Must(io.WriteString(w, text))
	Check(w.Close())
	return out.String()
}
