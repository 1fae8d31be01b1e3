package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/machine-doctor/machine-doctor/internal/model"
)

// The controllers whose state and logs are read. No other log is.
var (
	MachineController = machineAPI("the Machine API's machine controller", "machine-controller")
	// MachineSetController makes the Machines of the Machine API.
	MachineSetController = machineAPI("the Machine API's MachineSet controller", "machineset-controller")
	// NodeLinkController links the Machine API's Machines to their Nodes.
	NodeLinkController = machineAPI("the Machine API's node link controller", "nodelink-controller")
	// ControlPlaneSetController replaces control-plane Machines.
	ControlPlaneSetController = Controller{
		Role: "the control plane machine set operator", Namespace: model.MachineAPINamespace,
		Name: "control-plane-machine-set-operator", Container: "control-plane-machine-set-operator",
	}
	// MigrationController mirrors machines between the two APIs.
	MigrationController = Controller{
		Role: "the migration controller", Namespace: model.ClusterAPINamespace,
		Name: "capi-controllers", OlderName: "cluster-capi-operator", Container: "machine-api-migration",
	}
	// Approver approves kubelets' certificate requests.
	Approver = Controller{
		Role: "the machine approver", Namespace: "openshift-cluster-machine-approver",
		Name: "machine-approver", Container: "machine-approver-controller",
	}
	// ConfigServer serves Ignition to the Machine API's instances.
	ConfigServer = Controller{
		Role: "the machine config server", Namespace: "openshift-machine-config-operator",
		Name: "machine-config-server", Container: "machine-config-server", DaemonSet: true,
	}
	// HyperShiftOperator serves all hosted clusters.
	HyperShiftOperator = Controller{Role: "the HyperShift operator", Namespace: "hypershift", Name: "operator", Container: "operator"}
)

func machineAPI(role, container string) Controller {
	return Controller{Role: role, Namespace: model.MachineAPINamespace, Name: "machine-api-controllers", Container: container}
}

const manager = "manager"

// HostedCore is Cluster API's manager in a control-plane namespace.
func HostedCore(namespace string) Controller {
	return Controller{Role: "the Cluster API manager", Namespace: namespace, Name: "cluster-api", Container: manager}
}

// HostedProvider is the infrastructure provider in a control-plane namespace.
func HostedProvider(namespace string) Controller {
	return Controller{Role: "the infrastructure provider", Namespace: namespace, Name: "capi-provider", Container: manager}
}

// HostedIgnitionServer serves Ignition to a hosted cluster's instances.
func HostedIgnitionServer(namespace string) Controller {
	return Controller{Role: "the ignition server", Namespace: namespace, Name: "ignition-server", Container: "ignition-server"}
}

// HostedApprover approves the certificate requests of a hosted cluster's kubelets.
func HostedApprover(namespace string) Controller {
	return Controller{Role: "the machine approver", Namespace: namespace, Name: "machine-approver", Container: "machine-approver"}
}

// providerNames maps the beginning of a provider's kinds to its provider label and the usual name of its Deployment.
var providerNames = map[string][2]string{
	"AWS": {"aws", "capa"}, "Azure": {"azure", "capz"}, "GCP": {"gcp", "capg"}, "VSphere": {"vsphere", "capv"},
	"OpenStack": {"openstack", "capo"}, "Nutanix": {"nutanix", "capx"}, "Metal3": {"metal3", "capm3"},
	"Kubevirt": {"kubevirt", "capk"}, "IBMVPC": {"ibmcloud", "capi-ibmcloud"}, "IBMPowerVS": {"ibmcloud", "capi-ibmcloud"},
	"Docker": {"docker", "capd"},
}

// Provider is the Cluster API provider that reconciles an object.
func Provider(of model.Ref) Controller {
	c := Controller{Container: manager}
	if of.Namespace == model.ClusterAPINamespace {
		c.Namespace = of.Namespace
	}
	stem := of.Kind
	for _, ending := range []string{"Template", "Machine", "Cluster", "Config", "ControlPlane"} {
		stem = strings.TrimSuffix(stem, ending)
	}
	label := strings.ToLower(stem)
	switch of.Group {
	case model.ClusterAPIGroup:
		c.Role, c.Provider, c.Name = "the Cluster API manager", "cluster-api", "capi"
	case model.ControlPlaneGroup:
		c.Role, c.Provider, c.Name = "the control plane provider", "control-plane-"+label, "capi-"+label+"-control-plane"
	case model.BootstrapGroup:
		c.Role, c.Provider, c.Name = "the bootstrap provider", "bootstrap-"+label, "capi-"+label+"-bootstrap"
	default:
		names, known := providerNames[stem]
		if !known {
			names = [2]string{label, "cap" + label}
		}
		c.Role, c.Provider, c.Name = "the infrastructure provider", "infrastructure-"+names[0], names[1]
	}
	c.Name += "-controller-manager"
	return c
}

// MayBeController reports whether a container could be that of a controller, by names alone.
func MayBeController(namespace, pod, container string) bool {
	if container == manager && strings.HasPrefix(pod, "cap") {
		return true
	}
	return slices.ContainsFunc([]Controller{
		MachineController, MachineSetController, NodeLinkController, ControlPlaneSetController, MigrationController, Approver, ConfigServer,
		HyperShiftOperator, HostedCore(namespace), HostedIgnitionServer(namespace), HostedApprover(namespace),
	}, func(c Controller) bool { return c.Container == container && c.Names(namespace, pod) })
}

// Names reports whether a Pod has the name that the controller's workload would give it.
func (c Controller) Names(namespace, pod string) bool {
	if c.Namespace != namespace && (c.Namespace != "" || namespace == model.ClusterAPINamespace) {
		return false
	}
	return strings.HasPrefix(pod, c.Name+"-") || c.OlderName != "" && strings.HasPrefix(pod, c.OlderName+"-")
}

// Controller says where a controller runs.
type Controller struct {
	// Role names it in a sentence, such as "the Machine API controller".
	Role string
	// Namespace is empty for a Cluster API provider, which may be installed anywhere.
	Namespace string
	// Name is that of its Deployment or DaemonSet, and OlderName that in earlier releases.
	Name, OlderName string
	// Provider is the Cluster API provider label by which the Deployment is found, whatever its name.
	Provider  string
	Container string
	DaemonSet bool
}

// Kind is the kind of the controller's workload.
func (c Controller) Kind() string {
	if c.DaemonSet {
		return model.KindDaemonSet
	}
	return model.KindDeployment
}

// UsualNamespace is its namespace or, for a provider, the one in which clusterctl installs it.
func (c Controller) UsualNamespace() string {
	return cmp.Or(c.Namespace, strings.TrimSuffix(c.Name, "-controller-manager")+"-system")
}

// Is reports whether a workload runs the controller.
func (c Controller) Is(w *model.Workload) bool {
	if w.Kind != c.Kind() || c.Namespace != "" && w.Namespace != c.Namespace {
		return false
	}
	if c.Namespace == "" && w.Namespace == model.ClusterAPINamespace {
		return false // OpenShift's own providers serve only that namespace
	}
	return w.Name == c.Name || w.Name == c.OlderName || c.Provider != "" && w.Provider == c.Provider
}

// String names the controller's container, as `oc logs` would take it.
func (c Controller) String() string {
	return strings.ToLower(c.Kind()) + "/" + c.Name + " -c " + c.Container
}
