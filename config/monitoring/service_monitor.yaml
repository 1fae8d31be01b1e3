apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: machine-doctor
  namespace: machine-doctor
  labels:
    app.kubernetes.io/name: machine-doctor
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: machine-doctor
  endpoints:
  - port: metrics
    scheme: https
    interval: 30s
    authorization:
      credentials:
        name: machine-doctor-metrics-reader
        key: token
    # Unless one is issued, the certificate is self-signed. ../monitoring-openshift verifies it.
    tlsConfig:
      insecureSkipVerify: true
