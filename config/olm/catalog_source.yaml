apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: machine-doctor
  namespace: machine-doctor
spec:
  displayName: machine-doctor
  sourceType: grpc
  image: machine-doctor-catalog
  grpcPodConfig:
    securityContextConfig: restricted
    tolerations:
    - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
    - {key: node-role.kubernetes.io/master, operator: Exists, effect: NoSchedule}
