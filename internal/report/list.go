package report

import (
	"bufio"
	"encoding/json"
	"io"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
)

// writeList prints a List of the diagnoses, as `oc get` would.
func (v View) writeList(out io.Writer, format Format) error {
	list := v1alpha1.MachineDiagnosisList{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "List"},
		Items:    make([]v1alpha1.MachineDiagnosis, len(v.Selected)),
	}
	for i := range v.Selected {
		list.Items[i] = v.Selected[i].Diagnosis
		list.Items[i].SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("MachineDiagnosis"))
	}
	if format == JSON {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "    ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(list)
	}
	// Item by item, since the YAML library needs many times a document's size in memory.
	buffered := bufio.NewWriter(out)
	_, _ = buffered.WriteString("apiVersion: v1\nitems:\n")
	for i := range list.Items {
		item, err := yaml.Marshal(list.Items[i : i+1])
		if err != nil {
			return err
		}
		_, _ = buffered.Write(item)
	}
	_, _ = buffered.WriteString("kind: List\nmetadata: {}\n")
	return buffered.Flush()
}
