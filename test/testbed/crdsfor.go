package testbed

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// CRDsFor is the CRDs of just the kinds among the objects, as Decode returns them: upstream's own where they are
// at hand, and a StandIn otherwise. Cluster API is served in the version of the objects.
func CRDsFor(objects []client.Object) CRDSet {
	return func(ctx context.Context) ([]*CRD, error) {
		var crds []*CRD
		upstream := map[schema.GroupVersion][]*CRD{}
		seen := map[schema.GroupKind]bool{}
		for _, object := range objects {
			gvk := object.GetObjectKind().GroupVersionKind()
			if seen[gvk.GroupKind()] || clientgoscheme.Scheme.Recognizes(gvk) {
				continue
			}
			seen[gvk.GroupKind()] = true
			known, read := upstream[gvk.GroupVersion()]
			if set := upstreamCRDs(gvk.GroupVersion()); set != nil && !read {
				var err error
				if known, err = set(ctx); err != nil {
					return nil, err
				}
				upstream[gvk.GroupVersion()] = known
			}
			if i := slices.IndexFunc(known, func(crd *CRD) bool {
				return crd.Spec.Group == gvk.Group && crd.Spec.Names.Kind == gvk.Kind
			}); i >= 0 {
				crds = append(crds, known[i])
				continue
			}
			set := StandIn(gvk.GroupVersion().String(), gvk.Kind)
			if object.GetNamespace() == "" {
				set = set.ClusterScoped()
			}
			standIn, err := set(ctx)
			if err != nil {
				return nil, err
			}
			crds = append(crds, standIn...)
		}
		return crds, nil
	}
}

func upstreamCRDs(gv schema.GroupVersion) CRDSet {
	switch gv.Group {
	case "diagnosis.machinedoctor.io":
		return MachineDoctor
	case "machine.openshift.io":
		return MachineAPITechPreview
	case "config.openshift.io":
		return OpenShiftConfig
	case "hypershift.openshift.io":
		return HyperShift
	case "infrastructure.cluster.x-k8s.io":
		return ProviderAWS
	case "cluster.x-k8s.io", "ipam.cluster.x-k8s.io", "bootstrap.cluster.x-k8s.io", "controlplane.cluster.x-k8s.io":
		return ClusterAPI(gv.Version)
	}
	return nil
}
