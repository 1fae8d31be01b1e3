apiVersion: v1
kind: Namespace
metadata:
  name: machine-doctor
  labels:
    pod-security.kubernetes.io/enforce: restricted
  annotations:
    # A cluster-wide default would keep the Pod on the workers.
    openshift.io/node-selector: ""
