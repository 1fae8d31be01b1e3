# The label namespace is the operator's own, and tells instances apart. Every rule keeps it, so a Prometheus that
# enforces it changes nothing.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: machine-doctor
  namespace: machine-doctor
  labels:
    app.kubernetes.io/name: machine-doctor
spec:
  groups:
  - name: machine-doctor.faults
    rules:
    # While no instance has judged, the last known faults stand, for up to an hour: a restart is no recovery.
    - record: machine_doctor:fault_subjects
      expr: |
        max by (namespace, cluster_namespace, cluster_name, cluster_id, pool, cause, area, shared_fault, quorum_at_risk, runbook) (
          (
            machine_doctor:fault_subjects
            and on (namespace) max_over_time(machine_doctor_judged[1h]) == 1
            unless on (namespace) machine_doctor_judged == 1
          )
          or on (namespace) machine_doctor_fault_subjects
        )
    # The wait is the pool's. With "for", it would begin again whenever the cause gets sharper.
    - record: machine_doctor:pool_trouble_start:seconds
      expr: |
        min by (namespace, cluster_namespace, cluster_name, pool) (
          (machine_doctor:pool_trouble_start:seconds and on (namespace, cluster_namespace, cluster_name, pool) machine_doctor:fault_subjects)
          or 0 * machine_doctor:fault_subjects + time()
        )
    - record: machine_doctor:lasting_fault_subjects
      expr: |
        machine_doctor:fault_subjects
        and on (namespace, cluster_namespace, cluster_name, pool) time() - machine_doctor:pool_trouble_start:seconds >= 300

    - alert: MachinePoolFault
      expr: |
        sum by (namespace, cluster_namespace, cluster_name, cluster_id, pool, cause, area, runbook) (
          machine_doctor:lasting_fault_subjects{shared_fault="", quorum_at_risk="false"}
        )
      labels:
        severity: warning
      annotations:
        summary: '{{ $labels.cause }} {{ with $labels.pool }}in pool {{ . }}{{ else }}outside the pools{{ end }} of cluster {{ or $labels.cluster_name $labels.cluster_namespace }}.'
        description: &read >-
          List the diagnoses, then describe one for the evidence and the next step: kubectl get machinediagnosis -A
          --field-selector status.cause={{ $labels.cause }}
          -l diagnosis.machinedoctor.io/cluster-namespace={{ $labels.cluster_namespace }}
          {{- with $labels.cluster_name }},diagnosis.machinedoctor.io/cluster={{ . }}{{ end }}
          {{- with $labels.pool }},diagnosis.machinedoctor.io/pool={{ . }}{{ end }}
        runbook_url: &runbook >-
          {{ with $labels.runbook }}{{ . }}{{ else -}}
          https://github.com/machine-doctor/machine-doctor/blob/main/docs/causes.md#{{ $labels.cause | toLower }}{{ end }}

    - alert: MachineClusterFault
      expr: |
        sum by (namespace, cluster_namespace, cluster_name, cluster_id, cause, area, shared_fault, runbook) (
          machine_doctor:lasting_fault_subjects{shared_fault!=""}
        )
        unless on (namespace, cluster_namespace, cluster_name, cause, shared_fault) machine_doctor:lasting_fault_subjects{quorum_at_risk="true"}
      labels:
        severity: warning
      annotations:
        summary: '{{ $labels.cause }} in cluster {{ or $labels.cluster_name $labels.cluster_namespace }}: {{ $labels.shared_fault }} is at fault.'
        description: *read
        runbook_url: *runbook

    - alert: MachineQuorumAtRisk
      expr: |
        sum by (namespace, cluster_namespace, cluster_name, cluster_id, cause, area, runbook) (
          machine_doctor:lasting_fault_subjects{quorum_at_risk="true"}
        )
      labels:
        severity: critical
      annotations:
        summary: '{{ $labels.cause }} leaves the control plane of cluster {{ or $labels.cluster_name $labels.cluster_namespace }} with no machine to spare.'
        description: *read
        runbook_url: *runbook

  - name: machine-doctor.operator
    rules:
    # The second part is for one instance of several.
    - alert: MachineDoctorDown
      expr: |
        absent(machine_doctor_judged == 1)
        or (
          group by (namespace) (max_over_time(machine_doctor_judged[1h]))
          unless on (namespace) machine_doctor_judged == 1
          and on () machine_doctor_judged == 1
        )
      for: 10m
      labels:
        severity: warning
      annotations:
        summary: machine-doctor is not diagnosing, or cannot be scraped.
        description: 'Stuck machines raise no new alert. Start with: kubectl get pods -A -l app.kubernetes.io/name=machine-doctor'
        runbook_url: https://github.com/machine-doctor/machine-doctor/blob/main/docs/alerts.md#machinedoctordown

    - alert: MachineDoctorBlind
      expr: count by (namespace) (machine_doctor_resource_unreadable)
      for: 15m
      labels:
        severity: warning
      annotations:
        summary: machine-doctor cannot read {{ $value }} of the cluster's kinds.
        description: The metric machine_doctor_resource_unreadable names them, and the operator's log says why.
        runbook_url: https://github.com/machine-doctor/machine-doctor/blob/main/docs/alerts.md#machinedoctorblind

    # A controller or control plane that is down cannot be read either, and has its own alert.
    - alert: MachineDoctorEvidenceFailing
      expr: |
        sum by (namespace, reason) (
          machine_doctor_incomplete_subjects{reason="RuleFailed"}
          or (
            machine_doctor_incomplete_subjects{reason="SourceFailed"}
            unless on (namespace) machine_doctor_resource_unreadable
            unless on (namespace, cluster_namespace, cluster_name) machine_doctor_fault_subjects{cause=~"ControllerNotRunning|ControlPlaneUnavailable"}
          )
        )
      for: 30m
      labels:
        severity: warning
      annotations:
        summary: machine-doctor lacks evidence on {{ $value }} of its subjects ({{ $labels.reason }}).
        description: Their causes may be vague or missing. The condition EvidenceComplete of their diagnoses says what failed.
        runbook_url: https://github.com/machine-doctor/machine-doctor/blob/main/docs/alerts.md#machinedoctorevidencefailing

    - alert: MachineDoctorPolicyRefused
      expr: min by (namespace) (machine_doctor_policy_accepted) == 0
      for: 15m
      labels:
        severity: warning
      annotations:
        summary: The DiagnosisPolicy is invalid, so the last accepted one stays in force.
        description: 'Read which field is at fault: kubectl get diagnosispolicy cluster'
        runbook_url: https://github.com/machine-doctor/machine-doctor/blob/main/docs/alerts.md#machinedoctorpolicyrefused
