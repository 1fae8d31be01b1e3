package yamljson

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

const machine = `apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  creationTimestamp: "2026-03-01T11:00:00Z"
  finalizers:
  - machine.machine.openshift.io
  generation: 2
  uid: 09b3eb36-7bef-47fe-8329-55ae1eddf24f
spec:
  metadata: {}
  # a comment
  taints:
    - key: a
      values:
      - - nested
      -
status:
  addresses:
  - address: 10.0.0.1
    type: InternalIP
  errorMessage: 'error launching instance: you have requested more vCPU capacity
    than your limit'
  note: |
    first

    # second
  phase: Failed
`

func decode(t *testing.T, data []byte) any {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil || decoder.More() {
		t.Fatalf("%q is not one JSON value: %v", data, err)
	}
	return value
}

func FuzzAgreesWithLibrary(f *testing.F) {
	f.Add(machine)
	for _, value := range []string{"yes", "No", "~", "017", "0x1f", "1e3", "1_000", "2026-03-01", "12:30", "-1", "--v=2",
		`"a\tb"`, `'it''s'`, "a # b", "[a, b]", "&x 1\nb: *x", "!!str 1", "é", "1\na: 2", "b\n  c", ">-\n  b\n  c"} {
		f.Add("a: " + value + "\n")
	}
	f.Fuzz(func(t *testing.T, document string) {
		if strings.Contains(document, "managedFields") || errors.Is(checkAliases([]byte(document)), ErrAliases) {
			return
		}
		got, ok := convertBlock([]byte(document))
		if !ok {
			return
		}
		want, err := yaml.YAMLToJSON([]byte(document))
		if err != nil {
			t.Fatalf("converted %q to %s, but the library says: %v", document, got, err)
		}
		if !reflect.DeepEqual(decode(t, got), decode(t, want)) {
			t.Fatalf("converted %q to %s, want %s", document, got, want)
		}
	})
}

func TestWhatOcWritesNeedsNoFallback(t *testing.T) {
	if _, ok := convertBlock([]byte(machine)); !ok {
		t.Error("the document was left to the library")
	}
}

func TestShortensOnlyTheObjectsOwnManagedFields(t *testing.T) {
	got, err := Convert([]byte(`metadata:
  managedFields:
  - fieldsV1:
      f:metadata: {}
      f:spec:
        .: {}
    manager: a
  - fieldsV1:
      f:status:
        f:spec: {}
spec:
  managedFields:
  - fieldsV1:
      b: c
`))
	want := `{"metadata":{"managedFields":[{"fieldsV1":{"f:spec":{}},"manager":"a"},{"fieldsV1":{}}]},"spec":{"managedFields":[{"fieldsV1":{"b":"c"}}]}}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v, want %s", got, err, want)
	}
}

func TestRefusesAliasesThatExpandTooFar(t *testing.T) {
	document := "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 50) + "]\n"
	if _, err := Convert([]byte(document)); !errors.Is(err, ErrAliases) {
		t.Errorf("got %v, want %v", err, ErrAliases)
	}
}
