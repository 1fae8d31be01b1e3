# Only the metrics can be reached. Egress is open: each site has its own addresses for API servers and proxies.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: machine-doctor
  namespace: machine-doctor
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: machine-doctor
  policyTypes: [Ingress]
  ingress:
  - ports:
    - {port: 8443, protocol: TCP}
