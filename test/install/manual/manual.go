// Package manual lets tests follow the docs as a user would, so that a command there cannot go stale.
package manual

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/machine-doctor/machine-doctor/test/testbed"
)

// Path is that of a file of the repository.
func Path(t *testing.T, name string) string {
	t.Helper()
	root, err := testbed.Root()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(root, name)
}

// Read returns a file of the repository.
func Read(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// Block returns a code block under a heading of a page in docs. The first has the index 0.
func Block(t *testing.T, page, heading string, index int) string {
	t.Helper()
	_, section, _ := strings.Cut(string(Read(t, "docs/"+page)), "# "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	parts := strings.Split(section, "```")
	if len(parts) <= 2*index+2 {
		t.Fatalf("docs/%s has no block %d under %q", page, index, heading)
	}
	_, code, _ := strings.Cut(parts[2*index+1], "\n")
	return code
}

// Follow pastes a block into the administrator's shell, and returns what it prints. The shell is in a stand-in for
// the checkout, so that what make writes stays out of the real one.
func Follow(t *testing.T, cluster *testbed.Cluster, page, heading string, index int) string {
	t.Helper()
	for _, name := range []string{"Makefile", "hack", "config", "bin"} {
		if err := os.Symlink(Path(t, name), filepath.Join(cluster.Dir, name)); err != nil && !os.IsExist(err) {
			t.Fatal(err)
		}
	}
	out, err := cluster.Shell(t.Context(), "set -e\n"+Block(t, page, heading, index))
	if err != nil {
		t.Fatalf("docs/%s, %s: %v\n%s", page, heading, err, out)
	}
	return out
}
