# What both installs need around the Pod. An OLM bundle cannot make a namespace, and older OLMs refuse a NetworkPolicy.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- namespace.yaml
- network_policy.yaml
