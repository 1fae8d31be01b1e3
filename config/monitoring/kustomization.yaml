# For a Prometheus operator. It is apart from the install, which must work where these CRDs are absent.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- reader.yaml
- service_monitor.yaml
- alerts.yaml
