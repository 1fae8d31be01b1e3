apiVersion: v1
kind: ServiceAccount
metadata:
  name: machine-doctor
  namespace: machine-doctor
