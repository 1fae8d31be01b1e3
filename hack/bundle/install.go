package main

import (
	"errors"
	"fmt"
	"io"

	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// install is the plain install, sorted by where each part goes in a bundle.
type install struct {
	deployment          appsv1.Deployment
	rules, clusterRules []rbacv1.PolicyRule
	// carried go into the bundle as they are.
	carried []*unstructured.Unstructured
}

func readInstall(in io.Reader) (*install, error) {
	plain, decoder := &install{}, yaml.NewYAMLOrJSONDecoder(in, 4096)
	for {
		object := &unstructured.Unstructured{}
		switch err := decoder.Decode(object); {
		case errors.Is(err, io.EOF) && len(plain.deployment.Spec.Template.Spec.Containers) != 1:
			return nil, errors.New("the input has no Deployment with one container")
		case errors.Is(err, io.EOF):
			return plain, nil
		case err != nil:
			return nil, err
		}
		if err := plain.add(object); err != nil {
			return nil, fmt.Errorf("%s %s: %w", object.GetKind(), object.GetName(), err)
		}
	}
}

func (i *install) add(object *unstructured.Unstructured) (err error) {
	convert := runtime.DefaultUnstructuredConverter.FromUnstructured
	var role rbacv1.Role
	switch object.GetKind() {
	case "Deployment":
		err = convert(object.Object, &i.deployment)
	case "Role":
		err = convert(object.Object, &role)
		i.rules = append(i.rules, role.Rules...)
	case "ClusterRole":
		err = convert(object.Object, &role)
		i.clusterRules = append(i.clusterRules, role.Rules...)
	case "CustomResourceDefinition", "Service":
		i.carried = append(i.carried, object)
	case "ServiceAccount", "RoleBinding", "ClusterRoleBinding": // OLM makes its own
	case "Namespace", "NetworkPolicy": // config/olm has them
	default:
		err = errors.New("a bundle has no place for it")
	}
	return err
}

func (i *install) image() string { return i.deployment.Spec.Template.Spec.Containers[0].Image }

func (i *install) strategy() fields {
	account := i.deployment.Spec.Template.Spec.ServiceAccountName
	return fields{"strategy": "deployment", "spec": fields{
		"deployments":        []fields{{"name": i.deployment.Name, "label": i.deployment.Labels, "spec": i.deployment.Spec}},
		"permissions":        []fields{{"serviceAccountName": account, "rules": i.rules}},
		"clusterPermissions": []fields{{"serviceAccountName": account, "rules": i.clusterRules}},
	}}
}
