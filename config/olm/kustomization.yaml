apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../namespace
- catalog_source.yaml
- operator_group.yaml
- subscription.yaml
configurations:
- images.yaml
