// Package task is what the benchmark tells the baseline.
package task

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
)

// Output is the API of the baseline's copies. It has the operator's schema under another name, so both can be at work.
var Output = schema.GroupVersion{Group: "baseline.machinedoctor.io", Version: api.GroupVersion.Version}

// Task says what to cache and what to write.
type Task struct {
	Kinds   []schema.GroupVersionKind
	Workers int
	// Healthy has a real diagnosis for each kind of subject, and Stuck one of a stuck machine.
	Healthy map[string]*api.MachineDiagnosis
	Stuck   *api.MachineDiagnosis
}
