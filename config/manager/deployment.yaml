apiVersion: apps/v1
kind: Deployment
metadata:
  name: machine-doctor
  namespace: machine-doctor
  labels:
    app.kubernetes.io/name: machine-doctor
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: machine-doctor
  template:
    metadata:
      labels:
        app.kubernetes.io/name: machine-doctor
      annotations:
        openshift.io/required-scc: restricted-v2
    spec:
      serviceAccountName: machine-doctor
      # No user ID is set: the image has one, and OpenShift assigns its own.
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      nodeSelector:
        kubernetes.io/os: linux
      # It has to run when the workers are what is broken.
      tolerations:
      - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
      - {key: node-role.kubernetes.io/master, operator: Exists, effect: NoSchedule}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - {key: kubernetes.io/arch, operator: In, values: [amd64, arm64]}
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            preference:
              matchExpressions:
              - {key: node-role.kubernetes.io/control-plane, operator: Exists}
          - weight: 100
            preference:
              matchExpressions:
              - {key: node-role.kubernetes.io/master, operator: Exists}
      containers:
      - name: operator
        image: machine-doctor
        args:
        - operator
        - --leader-elect
        - --health-probe-bind-address=:8081
        - --metrics-bind-address=:8443
        - --metrics-cert-dir=/var/run/secrets/metrics
        env:
        # The garbage collector works harder near the limit, rather than let the Pod be killed.
        - name: GOMEMLIMIT
          valueFrom:
            resourceFieldRef: {resource: limits.memory, divisor: "1"}
        ports:
        - {name: health, containerPort: 8081, protocol: TCP}
        - {name: metrics, containerPort: 8443, protocol: TCP}
        livenessProbe:
          httpGet: {path: /healthz, port: health}
          periodSeconds: 20
          timeoutSeconds: 5
        readinessProbe:
          httpGet: {path: /readyz, port: health}
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 20m
            memory: 128Mi
          limits:
            memory: 512Mi
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - {name: metrics-tls, mountPath: /var/run/secrets/metrics, readOnly: true}
        - {name: web-identity, mountPath: /var/run/secrets/openshift/serviceaccount, readOnly: true}
      volumes:
      - name: metrics-tls
        secret:
          secretName: machine-doctor-metrics-tls
          optional: true
      # On OpenShift with STS, the AWS credentials Secret names this token. It is unused until EC2 is switched on.
      - name: web-identity
        projected:
          sources:
          - serviceAccountToken: {path: token, audience: openshift}
