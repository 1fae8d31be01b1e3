package adapt

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/machine-doctor/machine-doctor/internal/foreign"
	"github.com/machine-doctor/machine-doctor/internal/model"
)

// contractObject is a provider's object in either version of the Cluster API contract, with the few fields beyond
// the contract that providers use to name what a machine is made of.
type contractObject struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		ProviderID    string          `json:"providerID"`
		Region        string          `json:"region"`
		Location      string          `json:"location"`
		Project       string          `json:"project"`
		ResourceGroup string          `json:"resourceGroup"`
		Server        string          `json:"server"`
		InstanceType  string          `json:"instanceType"`
		VMSize        string          `json:"vmSize"`
		Flavor        string          `json:"flavor"`
		Template      json.RawMessage `json:"template"`
		AMI           identified      `json:"ami"`
		Subnet        identified      `json:"subnet"`
		RootVolume    struct {
			EncryptionKey string `json:"encryptionKey"`
		} `json:"rootVolume"`
		SpotMarketOptions json.RawMessage `json:"spotMarketOptions"`
		SpotVMOptions     json.RawMessage `json:"spotVMOptions"`
	} `json:"spec"`
	Status struct {
		contractStatus
		Ready          bool `json:"ready"`
		Initialization struct {
			Provisioned       bool `json:"provisioned"`
			DataSecretCreated bool `json:"dataSecretCreated"`
		} `json:"initialization"`
		InstanceState string               `json:"instanceState"`
		VMState       string               `json:"vmState"`
		Addresses     []corev1.NodeAddress `json:"addresses"`
		V1Beta2       contractStatus       `json:"v1beta2"`
		Deprecated    struct {
			V1Beta1 contractStatus `json:"v1beta1"`
		} `json:"deprecated"`
	} `json:"status"`
}

type identified struct {
	ID string `json:"id"`
}

type contractStatus struct {
	FailureMessage string `json:"failureMessage"`
	Conditions     []struct {
		metav1.Condition
		Severity string `json:"severity"`
	} `json:"conditions"`
}

func contractConditions(generations ...contractStatus) (adapted model.Conditions) {
	for _, status := range generations {
		for _, c := range status.Conditions {
			one := condition(c.Type, c.Status, c.Reason, c.Message, c.LastTransitionTime)
			one.Severity = c.Severity
			adapted = append(adapted, one)
		}
	}
	return adapted
}

func fromContract(kind schema.GroupVersionKind, data []byte, revision *Revision) (model.Object, error) {
	var in contractObject
	if err := unmarshal(data, &in); err != nil {
		return nil, fmt.Errorf("decoding a %s: %w", kind.Kind, err)
	}
	if in.Metadata.Name == "" {
		return nil, fmt.Errorf("a %s has no name", kind.Kind)
	}
	revision.ResourceVersion = in.Metadata.ResourceVersion
	meta, spec, status := metaOf(kind, &in.Metadata), in.Spec, in.Status
	meta.Parent = owner(&in.Metadata, model.KindMachine)
	all := contractConditions(status.V1Beta2, status.contractStatus, status.Deprecated.V1Beta1)
	switch kind.Kind {
	case model.KindHost:
		return host(meta, data)
	case model.KindAddressClaim:
		return addressClaim(meta, all, data)
	}
	o := &model.ProviderObject{
		Meta:       meta,
		Instance:   model.Instance{ProviderID: spec.ProviderID, State: cmp.Or(status.InstanceState, status.VMState), Addresses: nodeAddresses(status.Addresses)},
		Ready:      status.Ready || status.Initialization.Provisioned || status.Initialization.DataSecretCreated,
		Failure:    foreign.Steady(cmp.Or(status.FailureMessage, status.Deprecated.V1Beta1.FailureMessage)),
		Conditions: all,
		Host:       refAt(model.Metal3Group, model.KindHost, in.Metadata.Annotations[hostAnnotation]),
		Spec: model.ProviderSpec{
			Platform: platformOf(kind.Kind), Region: cmp.Or(spec.Region, spec.Location), Project: spec.Project, ResourceGroup: spec.ResourceGroup,
			Server: spec.Server, InstanceType: cmp.Or(spec.InstanceType, spec.VMSize, spec.Flavor), Image: spec.AMI.ID, Subnet: spec.Subnet.ID,
			EncryptionKey: spec.RootVolume.EncryptionKey, Spot: spec.SpotMarketOptions != nil || spec.SpotVMOptions != nil,
		},
	}
	if !strings.HasSuffix(kind.Kind, "Template") {
		_ = json.Unmarshal(spec.Template, &o.Spec.Image) // vSphere's VM template
	}
	return o, nil
}

func addressClaim(meta model.Meta, conditions model.Conditions, data []byte) (model.Object, error) {
	var in struct {
		Spec struct {
			PoolRef corev1.TypedLocalObjectReference `json:"poolRef"`
		} `json:"spec"`
		Status struct {
			AddressRef named `json:"addressRef"`
		} `json:"status"`
	}
	err := unmarshal(data, &in)
	pool := in.Spec.PoolRef
	if meta.Parent.IsZero() {
		// vSphere's provider owns a claim through a VSphereVM that has the Machine's name, and appends two indexes.
		if parts := strings.Split(meta.Name, "-"); len(parts) > 2 {
			meta.Parent = refIn(model.ClusterAPIGroup, model.KindMachine, meta.Namespace, strings.Join(parts[:len(parts)-2], "-"))
		}
	}
	return &model.AddressClaim{
		Meta: meta, Pool: refIn(text(pool.APIGroup), pool.Kind, meta.Namespace, pool.Name),
		Bound: in.Status.AddressRef.Name != "", Ready: conditions.Get("Ready"),
	}, err
}

func host(meta model.Meta, data []byte) (model.Object, error) {
	var in struct {
		Spec struct {
			ConsumerRef corev1.ObjectReference `json:"consumerRef"`
		} `json:"spec"`
		Status struct {
			ErrorType    string `json:"errorType"`
			ErrorMessage string `json:"errorMessage"`
			PoweredOn    *bool  `json:"poweredOn"`
			Provisioning struct {
				State string `json:"state"`
			} `json:"provisioning"`
			OperationHistory map[string]struct {
				Start *metav1.Time `json:"start"`
			} `json:"operationHistory"`
		} `json:"status"`
	}
	err := unmarshal(data, &in)
	status, consumer := in.Status, in.Spec.ConsumerRef
	h := &model.Host{
		Meta: meta, State: status.Provisioning.State,
		Consumer:   refIn(groupOf(consumer.APIVersion), consumer.Kind, meta.Namespace, consumer.Name),
		PoweredOff: status.PoweredOn != nil && !*status.PoweredOn, ErrorType: status.ErrorType, Error: foreign.Steady(status.ErrorMessage),
	}
	for _, operation := range status.OperationHistory {
		h.Attempted = model.Latest(h.Attempted, timeOf(operation.Start))
	}
	return h, err
}
