package model

import (
	"cmp"
	"strings"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
)

// Cluster is a Cluster API Cluster.
type Cluster struct {
	Meta
	Infra, ControlPlane                      Ref
	Reconciled, InfraReady, ControlPlaneInit bool
	Failure                                  string
	// HostedCluster is set where HyperShift makes the Cluster.
	HostedCluster Ref
	// Conditions are only those about the infrastructure and the control plane, so that scaling changes nothing.
	Conditions Conditions
}

// HostedCluster is a HyperShift HostedCluster.
type HostedCluster struct {
	Meta
	Platform         v1alpha1.Platform
	InfraID, ID      string
	Region           string
	SSHKeySecret     string
	KubeconfigSecret string
	// NodePoolRole is the AWS role with which the provider manages instances.
	NodePoolRole     string
	IgnitionEndpoint string
	// Installed is set once a rollout of the cluster has completed.
	Installed  bool
	Conditions Conditions
}

// Kubeconfig names the Secret with the administrator's kubeconfig.
func (h *HostedCluster) Kubeconfig() Ref {
	return SecretRef(h.Namespace, cmp.Or(h.KubeconfigSecret, h.Name+"-admin-kubeconfig"))
}

// ControlPlaneNamespace is where a hosted cluster's control plane and Cluster API objects are.
func ControlPlaneNamespace(hostedCluster Ref) string {
	return hostedCluster.Namespace + "-" + strings.ReplaceAll(hostedCluster.Name, ".", "-")
}

// ClusterVersion identifies the OpenShift cluster itself.
type ClusterVersion struct {
	Meta
	ID string
}

// ClusterVersionRef names the one ClusterVersion.
var ClusterVersionRef = Ref{Group: ConfigGroup, Kind: "ClusterVersion", Name: "version"}
