// Package v1alpha1 contains the MachineDiagnosis and DiagnosisPolicy resources.
//
// +kubebuilder:object:generate=true
// +groupName=diagnosis.machinedoctor.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	// GroupVersion is the group and version of this package's resources.
	GroupVersion = schema.GroupVersion{Group: "diagnosis.machinedoctor.io", Version: "v1alpha1"}

	schemeBuilder = runtime.NewSchemeBuilder(addKnownTypes)

	// AddToScheme adds this package's resources to a scheme.
	AddToScheme = schemeBuilder.AddToScheme
)

func addKnownTypes(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&MachineDiagnosis{}, &MachineDiagnosisList{},
		&DiagnosisPolicy{}, &DiagnosisPolicyList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
