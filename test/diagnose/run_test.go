// Package diagnose tests the diagnose command as a user runs it.
package diagnose

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ulikunitz/xz"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/cli"
)

func TestMain(m *testing.M) {
	// The command runs in this process, and must find no cluster and no cloud of the user's.
	check(os.Setenv("KUBECONFIG", os.DevNull))
	check(os.Setenv("AWS_EC2_METADATA_DISABLED", "true"))
	for _, name := range []string{"KUBERNETES_MASTER", "KUBERNETES_SERVICE_HOST"} {
		check(os.Unsetenv(name))
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// result is what a run of the command left.
type result struct {
	code     int
	out, err string
}

func (r result) String() string { return fmt.Sprintf("exit %d\n%s\nstderr:\n%s", r.code, r.out, r.err) }

func runAs(program, stdin string, args ...string) result {
	streams, in, out, errOut := genericiooptions.NewTestIOStreams()
	in.WriteString(stdin)
	code := cli.Main(append([]string{program}, args...), streams)
	return result{code, out.String(), errOut.String()}
}

func diagnose(args ...string) result {
	return runAs("machine-doctor", "", append([]string{"diagnose"}, args...)...)
}

// verdict is the part of a diagnosis that no layout may change.
type verdict struct {
	State v1alpha1.State
	Cause v1alpha1.Cause
}

// verdicts are by Kind.group/namespace/name.
type verdicts map[string]verdict

func (r result) verdicts(t testing.TB) verdicts {
	t.Helper()
	var list v1alpha1.MachineDiagnosisList
	if err := json.Unmarshal([]byte(r.out), &list); err != nil || list.Kind != "List" {
		t.Fatalf("no List was printed (%v): %v", err, r)
	}
	found, wantCode := verdicts{}, 0
	for _, d := range list.Items {
		s := d.Spec.Subject
		found[s.Kind+"."+s.APIGroup+"/"+d.Namespace+"/"+s.Name] = verdict{d.Status.State, d.Status.Cause}
		if d.Status.State.Troubled() {
			wantCode = 1
		}
	}
	if r.code != wantCode || len(found) != len(list.Items) {
		t.Errorf("exit %d, with %d items for the subjects %v", r.code, len(list.Items), found)
	}
	return found
}

// verdictsOf diagnoses input that is sound.
func verdictsOf(t testing.TB, now time.Time, paths ...string) verdicts {
	t.Helper()
	args := []string{"-o", "json", "--now", now.Format(time.RFC3339)}
	for _, path := range paths {
		args = append(args, "-f", path)
	}
	r := diagnose(args...)
	if strings.Contains(r.err, "warning:") {
		t.Errorf("sound input got a warning: %s", r.err)
	}
	return r.verdicts(t)
}

func (got verdicts) mustEqual(t testing.TB, want verdicts) {
	t.Helper()
	subjects := maps.Clone(want)
	maps.Copy(subjects, got)
	for subject := range subjects {
		if got[subject] != want[subject] {
			t.Errorf("%s: got %v, want %v", subject, got[subject], want[subject])
		}
	}
}

// mustNotAccuse is for input that lacks something: it may say less, and must not find trouble where there is none.
func (got verdicts) mustNotAccuse(t testing.TB, whole verdicts) {
	t.Helper()
	for subject, v := range got {
		if v.State.Troubled() && !whole[subject].State.Troubled() {
			t.Errorf("%s: got %v, and the whole export gives %v", subject, v, whole[subject])
		}
	}
}

// files are contents by path.
type files map[string]string

func (f files) writeTo(dir string) string {
	for name, text := range f {
		check(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		check(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

func (f files) folder(t testing.TB) string { return f.writeTo(t.TempDir()) }

func file(t testing.TB, name, text string) string {
	return filepath.Join(files{name: text}.folder(t), name)
}

func (f files) with(others files) files {
	both := maps.Clone(f)
	maps.Copy(both, others)
	return both
}

func (f files) under(folder string) files {
	moved := files{}
	for name, text := range f {
		moved[folder+"/"+name] = text
	}
	return moved
}

func (f files) each(change func(string) string) files {
	changed := files{}
	for name, text := range f {
		changed[name] = change(text)
	}
	return changed
}

func (f files) tar() string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(f))) {
		check(w.WriteHeader(&tar.Header{Name: name, Size: int64(len(f[name])), Mode: 0o600}))
		must(io.WriteString(w, f[name]))
	}
	check(w.Close())
	return out.String()
}

func (f files) zip() string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for name, text := range f {
		must(io.WriteString(must(w.Create(name)), text))
	}
	check(w.Close())
	return out.String()
}

func compressed(text string, open func(io.Writer) io.WriteCloser) string {
	var out bytes.Buffer
	w := open(&out)
	must(io.WriteString(w, text))
	check(w.Close())
	return out.String()
}

func gzipped(text string) string {
	return compressed(text, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })
}

func xzipped(text string) string {
	return compressed(text, func(w io.Writer) io.WriteCloser { return must(xz.WriterConfig{DictCap: 1 << 16}.NewWriter(w)) })
}
