# The instance's rights in one namespace. Copy this folder for each one in --namespaces, and set it below.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: team-a
resources:
- ../../role
- role_binding.yaml
