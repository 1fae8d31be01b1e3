// Package adapt turns the objects of each upstream API into the model.
package adapt

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	hyperv1 "github.com/openshift/hypershift/api/hypershift/v1beta1"
	appsv1 "k8s.io/api/apps/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	kcpv1beta1 "sigs.k8s.io/cluster-api/api/controlplane/kubeadm/v1beta1"
	kcpv1 "sigs.k8s.io/cluster-api/api/controlplane/kubeadm/v1beta2"
	clusterv1beta1 "sigs.k8s.io/cluster-api/api/core/v1beta1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/model"
)

// Scheme holds the types that have an adapter. Kinds without a type are read through the Cluster API contract.
var Scheme = runtime.NewScheme()

func init() {
	builder := runtime.NewSchemeBuilder(
		corev1.AddToScheme, eventsv1.AddToScheme, appsv1.AddToScheme, policyv1.AddToScheme, certificatesv1.AddToScheme,
		configv1.Install, machinev1.Install, machinev1beta1.Install, hyperv1.AddToScheme,
		clusterv1.AddToScheme, clusterv1beta1.AddToScheme, kcpv1.AddToScheme, kcpv1beta1.AddToScheme, v1alpha1.AddToScheme,
	)
	utilruntime.Must(builder.AddToScheme(Scheme))
}

// typed lists the kinds that have an adapter of their own, by group.
var typed = map[string][]string{
	"":                          {model.KindNode, model.KindEvent, model.KindPod},
	eventsv1.GroupName:          {model.KindEvent},
	model.AppsGroup:             {model.KindDeployment, model.KindDaemonSet},
	model.PolicyGroup:           {model.KindBudget},
	model.CertificatesGroup:     {model.KindCSR},
	model.ConfigGroup:           {model.ClusterVersionRef.Kind},
	model.MachineAPIGroup:       {model.KindMachine, model.KindMachineSet, model.KindControlPlaneMachineSet, model.KindHealthCheck},
	model.ClusterAPIGroup:       {model.KindMachine, model.KindMachineSet, model.KindMachineDeployment, model.KindCluster, model.KindHealthCheck},
	model.ControlPlaneGroup:     {model.KindKubeadmControlPlane},
	model.HyperShiftGroup:       {model.KindHostedCluster, model.KindNodePool},
	v1alpha1.GroupVersion.Group: {model.KindDiagnosis, model.KindPolicy},
}

// untyped lists the endings of the kinds that are read without their Go types, by group.
var untyped = map[string][]string{
	model.InfrastructureGroup: {"Machine", "MachineTemplate", "Cluster"},
	model.AgentGroup:          {"Machine", "MachineTemplate", "Cluster"},
	model.BootstrapGroup:      {"Config", "ConfigTemplate"},
	model.IPAMGroup:           {model.KindAddressClaim},
	model.Metal3Group:         {model.KindHost},
}

// Reads reports whether any rule reads objects of a kind.
func Reads(kind schema.GroupKind) bool {
	return slices.Contains(typed[kind.Group], kind.Kind) ||
		slices.ContainsFunc(untyped[kind.Group], func(ending string) bool { return strings.HasSuffix(kind.Kind, ending) })
}

// ReadsGroup reports whether any rule reads a kind of an API group.
func ReadsGroup(group string) bool { return typed[group] != nil || untyped[group] != nil }

// Understands reports whether a kind can be read in a version.
func Understands(kind schema.GroupVersionKind) bool {
	return Reads(kind.GroupKind()) && (untyped[kind.Group] != nil || Scheme.Recognizes(kind))
}

// NewList returns an empty list for a kind that is understood.
func NewList(kind schema.GroupVersionKind) client.ObjectList {
	kind.Kind += "List"
	if made, err := Scheme.New(kind); err == nil {
		if list, ok := made.(client.ObjectList); ok {
			return list
		}
	}
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind)
	return list
}

// Revision dates a saved copy of an object. It is no part of the model, since it changes when nothing else does.
type Revision struct {
	ResourceVersion string
	// Heartbeat is when a Node last reported.
	Heartbeat time.Time
}

// Decode adapts an object in JSON. A field of the wrong type, as anonymisers leave them, counts as unset,
// unless it is a number.
func Decode(kind schema.GroupVersionKind, data []byte) (model.Object, Revision, error) {
	var revision Revision
	if untyped[kind.Group] != nil {
		adapted, err := fromContract(kind, data, &revision)
		return adapted, revision, err
	}
	object, err := Scheme.New(nearest(kind))
	if err != nil {
		return nil, revision, fmt.Errorf("%s is not supported in version %s", kind.GroupKind(), kind.Version)
	}
	if err := unmarshalCounted(data, object); err != nil {
		return nil, revision, fmt.Errorf("decoding a %s: %w", kind.Kind, err)
	}
	if versioned, ok := object.(client.Object); ok {
		revision.ResourceVersion = versioned.GetResourceVersion()
	}
	if node, ok := object.(*corev1.Node); ok && len(node.Status.Conditions) > 0 {
		revision.Heartbeat = node.Status.Conditions[len(node.Status.Conditions)-1].LastHeartbeatTime.UTC()
	}
	adapted, err := Object(kind, object)
	return adapted, revision, err
}

// Next adapts the next object of a stream, which is of a kind that is understood.
func Next(kind schema.GroupVersionKind, stream *json.Decoder) (model.Object, error) {
	if object, err := Scheme.New(kind); err == nil {
		if err := lenient(stream.Decode(object)); err != nil {
			return nil, err
		}
		return Object(kind, object)
	}
	var data json.RawMessage
	if err := stream.Decode(&data); err != nil {
		return nil, err
	}
	return fromContract(kind, data, &Revision{})
}

// nearest replaces a version that has no Go type here by the oldest that has one.
func nearest(kind schema.GroupVersionKind) schema.GroupVersionKind {
	for _, version := range []string{kind.Version, "v1beta1", "v1", "v1alpha1"} {
		if candidate := kind.GroupKind().WithVersion(version); Scheme.Recognizes(candidate) {
			return candidate
		}
	}
	return kind
}

// unmarshalCounted refuses a mistyped number: a count of replicas that is taken for unset makes a healthy pool look stuck.
func unmarshalCounted(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	if mistyped := (*json.UnmarshalTypeError)(nil); errors.As(err, &mistyped) && strings.HasPrefix(mistyped.Type.Kind().String(), "int") {
		return fmt.Errorf("%s must be a whole number without quotes, and is a %s", mistyped.Field, mistyped.Value)
	}
	return lenient(err)
}

func unmarshal(data []byte, into any) error { return lenient(json.Unmarshal(data, into)) }

func lenient(err error) error {
	if mistyped := (*json.UnmarshalTypeError)(nil); errors.As(err, &mistyped) && mistyped.Field != "" {
		return nil
	}
	return err
}

// Object adapts an object of a kind that is read.
func Object(kind schema.GroupVersionKind, object runtime.Object) (model.Object, error) {
	if u, ok := object.(*unstructured.Unstructured); ok {
		data, err := u.MarshalJSON()
		if err != nil {
			return nil, err
		}
		adapted, _, err := Decode(kind, data)
		return adapted, err
	}
	object, err := toV1beta2(object)
	if err != nil {
		return nil, fmt.Errorf("converting a %s: %w", kind.Kind, err)
	}
	named, ok := object.(client.Object)
	if !ok || named.GetName() == "" {
		return nil, fmt.Errorf("a %s has no name", kind.Kind)
	}
	meta := metaOf(kind, named)
	switch o := object.(type) {
	case *machinev1beta1.Machine:
		return mapiMachine(meta, o), nil
	case *machinev1beta1.MachineSet:
		return mapiMachineSet(meta, o), nil
	case *machinev1.ControlPlaneMachineSet:
		return controlPlaneMachineSet(meta, o), nil
	case *machinev1beta1.MachineHealthCheck:
		return healthCheck(meta, o.Spec.Selector, mapiConditions(o.Status.Conditions)), nil
	case *clusterv1.Machine:
		return capiMachine(meta, o), nil
	case *clusterv1.MachineSet:
		return capiMachineSet(meta, o), nil
	case *clusterv1.MachineDeployment:
		return machineDeployment(meta, o), nil
	case *kcpv1.KubeadmControlPlane:
		return kubeadmControlPlane(meta, o), nil
	case *clusterv1.Cluster:
		return cluster(meta, o), nil
	case *clusterv1.MachineHealthCheck:
		meta.ClusterName = o.Spec.ClusterName
		return healthCheck(meta, o.Spec.Selector, capiConditions(o.Status.Conditions, o.GetV1Beta1Conditions())), nil
	case *hyperv1.HostedCluster:
		return hostedCluster(meta, o), nil
	case *hyperv1.NodePool:
		return nodePool(meta, o), nil
	case *corev1.Node:
		return node(meta, o), nil
	case *corev1.Event:
		return coreEvent(meta, o), nil
	case *eventsv1.Event:
		return newerEvent(meta, o), nil
	case *corev1.Pod:
		return pod(meta, o), nil
	case *certificatesv1.CertificateSigningRequest:
		return csr(meta, o), nil
	case *policyv1.PodDisruptionBudget:
		return budget(meta, o), nil
	case *appsv1.Deployment:
		return deployment(meta, o), nil
	case *appsv1.DaemonSet:
		return daemonSet(meta, o), nil
	case *configv1.ClusterVersion:
		return &model.ClusterVersion{Meta: meta, ID: string(o.Spec.ClusterID)}, nil
	case *v1alpha1.MachineDiagnosis:
		return diagnosis(meta, o), nil
	case *v1alpha1.DiagnosisPolicy:
		return &model.Policy{Meta: meta, Resource: o}, nil
	}
	return nil, fmt.Errorf("no rule reads %s", kind.GroupKind())
}

func diagnosis(meta model.Meta, d *v1alpha1.MachineDiagnosis) *model.Diagnosis {
	return &model.Diagnosis{
		Meta: meta, ResourceVersion: d.ResourceVersion, Owners: d.OwnerReferences, Status: d.Status,
		Subject: model.RefTo(&v1alpha1.SubjectReference{Subject: d.Spec.Subject, Namespace: d.Namespace}),
	}
}
