# For OpenShift's user-workload monitoring.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../monitoring
patches:
- target: {kind: ServiceMonitor}
  patch: |
    - op: replace
      path: /spec/endpoints/0/tlsConfig
      value:
        serverName: machine-doctor-metrics.machine-doctor.svc
        ca:
          configMap: {name: openshift-service-ca.crt, key: service-ca.crt}
# The rules read only the operator's metrics, so they need not go through Thanos.
- target: {kind: PrometheusRule}
  patch: |
    - {op: add, path: /metadata/labels/openshift.io~1prometheus-rule-evaluation-scope, value: leaf-prometheus}
