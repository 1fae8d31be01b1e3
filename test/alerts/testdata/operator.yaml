# For promtool test rules.
rule_files: [rules.yaml]
tests:
- name: a standby, a short restart and a source that is switched off are nothing
  interval: 1m
  input_series:
  - {series: 'machine_doctor_judged{namespace="md", pod="a"}', values: 1x5 0+0x4 1x60}
  - {series: 'machine_doctor_judged{namespace="md", pod="b"}', values: 0+0x70}
  - {series: 'machine_doctor_incomplete_subjects{namespace="md", cluster_name="alpha", reason="SourceDisabled"}', values: 9x70}
  - {series: 'machine_doctor_policy_accepted{namespace="md"}', values: 1x70}
  promql_expr_test:
  - {expr: 'count_over_time(ALERTS{alertstate="firing"}[2h])', eval_time: 70m}

- name: the only instance is down, which is one alert for as long as it lasts
  interval: 1m
  input_series:
  - {series: 'machine_doctor_judged{namespace="md", pod="a"}', values: 1x4 stale}
  promql_expr_test:
  - {expr: &firing 'sum without (alertstate, severity) (ALERTS{alertstate="firing"})', eval_time: 14m}
  - {expr: *firing, eval_time: 15m, exp_samples: [{labels: '{alertname="MachineDoctorDown"}', value: 1}]}
  - {expr: *firing, eval_time: 68m, exp_samples: [{labels: '{alertname="MachineDoctorDown"}', value: 1}]}

- name: one instance of two is down
  interval: 1m
  input_series:
  - {series: 'machine_doctor_judged{namespace="md", pod="a"}', values: 1x30}
  - {series: 'machine_doctor_judged{namespace="md-team", pod="b"}', values: 1x4 stale}
  promql_expr_test:
  - {expr: *firing, eval_time: 15m, exp_samples: [{labels: '{alertname="MachineDoctorDown", namespace="md-team"}', value: 1}]}

- name: unreadable kinds are one alert, and the evidence that they cost is not another
  interval: 1m
  input_series:
  - {series: 'machine_doctor_judged{namespace="md"}', values: 1x40}
  - {series: 'machine_doctor_resource_unreadable{namespace="md", resource="nodes"}', values: 1x40}
  - {series: 'machine_doctor_resource_unreadable{namespace="md", resource="events"}', values: 1x40}
  - {series: 'machine_doctor_incomplete_subjects{namespace="md", cluster_name="alpha", reason="SourceFailed"}', values: 9x40}
  promql_expr_test:
  - {expr: *firing, eval_time: 40m, exp_samples: [{labels: '{alertname="MachineDoctorBlind", namespace="md"}', value: 1}]}

- name: failing sources and crashed rules alert, unless a dead controller explains the source
  interval: 1m
  input_series:
  - {series: 'machine_doctor_judged{namespace="md"}', values: 1x80}
  - {series: 'machine_doctor_incomplete_subjects{namespace="md", cluster_name="alpha", reason="SourceFailed"}', values: 9x80}
  - {series: 'machine_doctor_incomplete_subjects{namespace="md", cluster_name="alpha", reason="RuleFailed"}', values: 1x40 stale}
  - {series: 'machine_doctor_fault_subjects{namespace="md", cluster_name="alpha", cause="ControllerNotRunning"}', values: 9x40 stale}
  promql_expr_test:
  - expr: &evidence count by (reason) (ALERTS{alertname="MachineDoctorEvidenceFailing", alertstate="firing"})
    eval_time: 40m
    exp_samples: [{labels: '{reason="RuleFailed"}', value: 1}]
  - {expr: *evidence, eval_time: 80m, exp_samples: [{labels: '{reason="SourceFailed"}', value: 1}]}

- name: a policy stays refused
  interval: 1m
  input_series:
  - {series: 'machine_doctor_judged{namespace="md"}', values: 1x20}
  - {series: 'machine_doctor_policy_accepted{namespace="md"}', values: 0+0x20}
  promql_expr_test:
  - {expr: *firing, eval_time: 15m, exp_samples: [{labels: '{alertname="MachineDoctorPolicyRefused", namespace="md"}', value: 1}]}
