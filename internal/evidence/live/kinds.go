package live

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/internal/model/adapt"
)

// resource is a kind as the API server serves it.
type resource struct {
	schema.GroupVersionKind
	plural     string
	namespaced bool
}

func (r resource) String() string { return strings.TrimSuffix(r.plural+"."+r.Group, ".") }

// The built-in kinds. Those that are not watched are fetched when a rule asks.
var (
	nodes       = resource{schema.GroupVersionKind{Version: "v1", Kind: model.KindNode}, "nodes", false}
	events      = resource{schema.GroupVersionKind{Version: "v1", Kind: model.KindEvent}, "events", true}
	csrs        = resource{schema.GroupVersionKind{Group: model.CertificatesGroup, Version: "v1", Kind: model.KindCSR}, "certificatesigningrequests", false}
	pods        = resource{schema.GroupVersionKind{Version: "v1", Kind: model.KindPod}, "pods", true}
	secrets     = resource{schema.GroupVersionKind{Version: "v1", Kind: "Secret"}, "secrets", true}
	budgets     = resource{schema.GroupVersionKind{Group: model.PolicyGroup, Version: "v1", Kind: model.KindBudget}, "poddisruptionbudgets", true}
	deployments = resource{schema.GroupVersionKind{Group: model.AppsGroup, Version: "v1", Kind: model.KindDeployment}, "deployments", true}
	daemonSets  = resource{schema.GroupVersionKind{Group: model.AppsGroup, Version: "v1", Kind: model.KindDaemonSet}, "daemonsets", true}
)

// mapperOf spares a client its own discovery, which would cache a CRD that may change.
func mapperOf(resources ...resource) meta.RESTMapper {
	mapper := meta.NewDefaultRESTMapper(nil)
	for _, r := range resources {
		scope := meta.RESTScopeRoot
		if r.namespaced {
			scope = meta.RESTScopeNamespace
		}
		mapper.AddSpecific(r.GroupVersionKind, r.GroupVersion().WithResource(r.plural), r.GroupVersion().WithResource(strings.ToLower(r.Kind)), scope)
	}
	return mapper
}

// listOptions keeps most of a cluster's Events on the server. A field selector has no "or", so it names those to leave out.
func (r resource) listOptions(namespace string, raw metav1.ListOptions) *client.ListOptions {
	options := &client.ListOptions{Namespace: namespace, Raw: &raw, Limit: raw.Limit, Continue: raw.Continue}
	if r == events {
		var terms []fields.Selector
		for _, version := range []string{"v1", "apps/v1", "batch/v1", "autoscaling/v2", "policy/v1", "coordination.k8s.io/v1"} {
			terms = append(terms, fields.OneTermNotEqualSelector("involvedObject.apiVersion", version))
		}
		options.FieldSelector = fields.AndSelectors(append(terms, fields.OneTermNotEqualSelector("involvedObject.kind", model.KindNode))...)
	}
	return options
}

// matters reports whether an object is worth keeping.
func matters(object model.Object) bool {
	switch o := object.(type) {
	case *model.Event:
		return o.About.Group != "" && adapt.Reads(o.About.GroupKind()) && o.About.Kind != model.KindDiagnosis
	case *model.CSR:
		return o.Node != ""
	}
	return true
}

// discover finds the kinds to watch. A group that cannot be asked is returned in failed.
func discover(ctx context.Context, api discovery.DiscoveryInterface) (found map[schema.GroupKind]resource, failed map[string]error, err error) {
	var groups metav1.APIGroupList
	if err := api.RESTClient().Get().AbsPath("/apis").Do(ctx).Into(&groups); err != nil {
		return nil, nil, err
	}
	found, failed = map[schema.GroupKind]resource{}, map[string]error{}
	for _, r := range []resource{nodes, events, csrs} {
		found[r.GroupKind()] = r
	}
	for _, group := range groups.Groups {
		builtIn := slices.Contains([]string{model.AppsGroup, model.PolicyGroup, model.CertificatesGroup, "events.k8s.io"}, group.Name)
		if builtIn || !adapt.ReadsGroup(group.Name) {
			continue
		}
		for _, version := range group.Versions {
			var list metav1.APIResourceList
			if err := api.RESTClient().Get().AbsPath("/apis", version.GroupVersion).Do(ctx).Into(&list); err != nil {
				failed[group.Name] = errors.Join(failed[group.Name], fmt.Errorf("%s: %w", version.GroupVersion, err))
			}
			for _, served := range list.APIResources {
				r := resource{schema.GroupVersionKind{Group: group.Name, Version: version.Version, Kind: served.Kind}, served.Name, served.Namespaced}
				if strings.Contains(r.plural, "/") || !adapt.Understands(r.GroupVersionKind) || !slices.Contains(served.Verbs, "watch") {
					continue
				}
				// Any other version needs a conversion webhook, which the controller that is down may be the one to serve.
				if _, known := found[r.GroupKind()]; !known || served.StorageVersionHash == storageHash(r.GroupVersionKind) {
					found[r.GroupKind()] = r
				}
			}
		}
	}
	return found, failed, nil
}

// storageHash is what discovery shows for a kind that is stored in this version.
func storageHash(kind schema.GroupVersionKind) string {
	sum := sha256.Sum256([]byte(kind.Group + "/" + kind.Version + "/" + kind.Kind))
	return base64.StdEncoding.EncodeToString(sum[:8])
}
