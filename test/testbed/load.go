package testbed

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	certificatesv1 "k8s.io/api/certificates/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

// HoldFinalizer keeps a loaded object that has a deletionTimestamp and no finalizer of its own.
const HoldFinalizer = "testbed.machinedoctor.io/hold"

// Decode reads the objects of a multi-document YAML or JSON text. A List yields its items.
func Decode(text []byte) ([]client.Object, error) {
	var objects []client.Object
	decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(text), 4096)
	for {
		var document runtime.RawExtension
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if len(document.Raw) == 0 {
			continue
		}
		decoded, _, err := unstructured.UnstructuredJSONScheme.Decode(document.Raw, nil, nil)
		if err != nil {
			return nil, err
		}
		switch decoded := decoded.(type) {
		case *unstructured.Unstructured:
			objects = append(objects, decoded)
		case *unstructured.UnstructuredList:
			for i := range decoded.Items {
				objects = append(objects, &decoded.Items[i])
			}
		}
	}
}

// LoadYAML is Load for a multi-document YAML text.
func (c *Cluster) LoadYAML(ctx context.Context, text []byte) error {
	objects, err := Decode(text)
	if err != nil {
		return err
	}
	return c.Load(ctx, objects...)
}

// Load makes the cluster hold the objects as they are given, status included, and leaves its arguments unchanged.
//
// It creates their namespaces, and replaces objects that exist. Owner references and Events get the UIDs that the
// API server assigned, observedGeneration keeps its distance from generation, a CertificateSigningRequest keeps its
// requester, and an object with a deletionTimestamp is left terminating. The API server sets creationTimestamp and
// deletionTimestamp to the present.
func (c *Cluster) Load(ctx context.Context, objects ...client.Object) error {
	l := loader{Cluster: c, uids: map[types.UID]types.UID{}, namespaces: map[string]bool{"": true}}
	pending := make([]*unstructured.Unstructured, len(objects))
	for i, object := range objects {
		gvk, err := apiutil.GVKForObject(object, c.Scheme)
		if err != nil {
			return err
		}
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object.DeepCopyObject())
		if err != nil {
			return err
		}
		pending[i] = &unstructured.Unstructured{Object: content}
		pending[i].SetGroupVersionKind(gvk)
	}
	for _, object := range ownersFirst(pending) {
		if err := l.load(ctx, object); err != nil {
			return fmt.Errorf("loading %s %s: %w", object.GetKind(), client.ObjectKeyFromObject(object), err)
		}
	}
	return nil
}

// ownersFirst orders objects so that each follows its owners, and Events come last.
func ownersFirst(objects []*unstructured.Unstructured) []*unstructured.Unstructured {
	type key struct{ kind, name string }
	named := map[key][]*unstructured.Unstructured{}
	for _, object := range objects {
		k := key{object.GetKind(), object.GetName()}
		named[k] = append(named[k], object)
	}
	var ordered, events []*unstructured.Unstructured
	seen := map[*unstructured.Unstructured]bool{}
	var visit func(*unstructured.Unstructured)
	visit = func(object *unstructured.Unstructured) {
		if seen[object] {
			return
		}
		seen[object] = true
		for _, ref := range object.GetOwnerReferences() {
			for _, owner := range named[key{ref.Kind, ref.Name}] {
				visit(owner)
			}
		}
		if object.GetKind() == "Event" {
			events = append(events, object)
		} else {
			ordered = append(ordered, object)
		}
	}
	for _, object := range objects {
		visit(object)
	}
	return slices.Concat(ordered, events)
}

type loader struct {
	*Cluster
	// uids maps the UIDs in the input to those in the cluster.
	uids       map[types.UID]types.UID
	namespaces map[string]bool
}

func (l *loader) load(ctx context.Context, given *unstructured.Unstructured) error {
	if namespace := given.GetNamespace(); !l.namespaces[namespace] {
		if err := l.CreateNamespace(ctx, namespace); err != nil {
			return err
		}
		l.namespaces[namespace] = true
	}
	wanted := given.DeepCopy()
	for _, field := range []string{
		"uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds", "managedFields",
	} {
		unstructured.RemoveNestedField(wanted.Object, "metadata", field)
	}
	terminating := given.GetDeletionTimestamp() != nil
	if terminating && len(wanted.GetFinalizers()) == 0 {
		wanted.SetFinalizers([]string{HoldFinalizer})
	}
	l.relink(ctx, wanted)

	stored, err := l.put(ctx, wanted)
	if err != nil {
		return err
	}
	if given.GetUID() != "" {
		l.uids[given.GetUID()] = stored.GetUID()
	}
	if terminating {
		if err := l.Client.Delete(ctx, stored); err != nil {
			return err
		}
	}
	return l.putStatus(ctx, given, stored)
}

// relink gives the object's references the UIDs that their targets have in the cluster.
func (l *loader) relink(ctx context.Context, object *unstructured.Unstructured) {
	refs := object.GetOwnerReferences()
	for i, ref := range refs {
		refs[i].UID = l.uidOf(ctx, ref.APIVersion, ref.Kind, object.GetNamespace(), ref.Name, ref.UID)
	}
	object.SetOwnerReferences(refs)

	if object.GetKind() != "Event" {
		return
	}
	for _, field := range []string{"involvedObject", "regarding"} {
		ref, _ := object.Object[field].(map[string]any)
		if uid, ok := l.uids[types.UID(stringIn(ref, "uid"))]; ok {
			ref["uid"] = string(uid)
		}
	}
}

func stringIn(fields map[string]any, name string) string {
	s, _ := fields[name].(string)
	return s
}

// uidOf returns the UID of an owner. A reference to one that does not exist stays dangling.
func (l *loader) uidOf(ctx context.Context, apiVersion, kind, namespace, name string, given types.UID) types.UID {
	if uid, ok := l.uids[given]; ok {
		return uid
	}
	owner := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: apiVersion, Kind: kind}}
	switch err := l.Client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, owner); {
	case err == nil:
		return owner.UID
	case given != "":
		return given
	}
	return uuid.NewUUID()
}

func (l *loader) put(ctx context.Context, wanted *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	creator, err := l.creatorOf(wanted)
	if err != nil {
		return nil, err
	}
	stored := wanted.DeepCopy()
	if err := creator.Create(ctx, stored); !apierrors.IsAlreadyExists(err) {
		return stored, err
	}
	err = retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		if err := l.Client.Get(ctx, client.ObjectKeyFromObject(wanted), stored); err != nil {
			return err
		}
		version := stored.GetResourceVersion()
		stored = wanted.DeepCopy()
		stored.SetResourceVersion(version)
		return l.Client.Update(ctx, stored)
	})
	return stored, err
}

// creatorOf returns a client that impersonates the requester of a CertificateSigningRequest, because the API
// server records whoever creates one. The added group stands in for the requester's permission.
func (l *loader) creatorOf(object *unstructured.Unstructured) (client.Client, error) {
	user, _, _ := unstructured.NestedString(object.Object, "spec", "username")
	if !isCSR(object) || user == "" {
		return l.Client, nil
	}
	groups, _, _ := unstructured.NestedStringSlice(object.Object, "spec", "groups")
	config := rest.CopyConfig(l.Config)
	config.Impersonate = rest.ImpersonationConfig{UserName: user, Groups: append(groups, "system:masters")}
	return client.New(config, client.Options{Scheme: l.Scheme, Mapper: l.Client.RESTMapper()})
}

func isCSR(object *unstructured.Unstructured) bool {
	return object.GroupVersionKind().Group == certificatesv1.GroupName && object.GetKind() == "CertificateSigningRequest"
}

func (l *loader) putStatus(ctx context.Context, given, stored *unstructured.Unstructured) error {
	status, _ := given.Object["status"].(map[string]any)
	if len(status) == 0 {
		return nil
	}
	subresources := []string{"status"}
	if isCSR(given) {
		subresources = []string{"approval", "status"}
	}
	for _, subresource := range subresources {
		err := retry.RetryOnConflict(retry.DefaultBackoff, func() error {
			if err := l.Client.Get(ctx, client.ObjectKeyFromObject(stored), stored); err != nil {
				return err
			}
			shifted := runtime.DeepCopyJSON(status)
			if given.GetGeneration() > 0 {
				shiftGenerations(shifted, stored.GetGeneration()-given.GetGeneration())
			}
			if subresource == "approval" {
				delete(shifted, "certificate")
			}
			stored.Object["status"] = shifted
			return l.Client.SubResource(subresource).Update(ctx, stored)
		})
		// A kind without the subresource stored its status with the rest.
		if client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

func shiftGenerations(value any, by int64) {
	switch value := value.(type) {
	case map[string]any:
		if observed, ok := value["observedGeneration"].(int64); ok {
			if observed+by > 0 {
				value["observedGeneration"] = observed + by
			} else {
				delete(value, "observedGeneration") // Some schemas refuse 0.
			}
		}
		for _, field := range value {
			shiftGenerations(field, by)
		}
	case []any:
		for _, item := range value {
			shiftGenerations(item, by)
		}
	}
}
