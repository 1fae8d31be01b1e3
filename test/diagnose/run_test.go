// Package diagnose tests the diagnose command as a user runs it.
package diagnose

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/cli"
	"github.com/machine-doctor/machine-doctor/test/archive"
)

func TestMain(m *testing.M) {
	// The command runs in this process, and must find no cluster and no cloud of the user's.
	archive.Check(os.Setenv("KUBECONFIG", os.DevNull))
	archive.Check(os.Setenv("AWS_EC2_METADATA_DISABLED", "true"))
	for _, name := range []string{"KUBERNETES_MASTER", "KUBERNETES_SERVICE_HOST"} {
		archive.Check(os.Unsetenv(name))
	}
	os.Exit(m.Run())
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

type files = archive.Files

func file(t testing.TB, name, text string) string {
	return filepath.Join(files{name: text}.Folder(t), name)
}
