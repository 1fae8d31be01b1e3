apiVersion: v1
kind: Service
metadata:
  name: machine-doctor-metrics
  namespace: machine-doctor
  labels:
    app.kubernetes.io/name: machine-doctor
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: machine-doctor-metrics-tls
spec:
  selector:
    app.kubernetes.io/name: machine-doctor
  ports:
  - {name: metrics, port: 8443, protocol: TCP, targetPort: metrics}
