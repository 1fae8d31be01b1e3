# Prometheus scrapes as this account, which may get /metrics and nothing else.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: machine-doctor-metrics-reader
  namespace: machine-doctor
automountServiceAccountToken: false
---
# OpenShift's user-workload monitoring refuses a token file, so the token is in a Secret.
apiVersion: v1
kind: Secret
metadata:
  name: machine-doctor-metrics-reader
  namespace: machine-doctor
  annotations:
    kubernetes.io/service-account.name: machine-doctor-metrics-reader
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: machine-doctor-metrics-reader
rules:
- nonResourceURLs: [/metrics]
  verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: machine-doctor-metrics-reader
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: machine-doctor-metrics-reader
subjects:
- kind: ServiceAccount
  name: machine-doctor-metrics-reader
  namespace: machine-doctor
