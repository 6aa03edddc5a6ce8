# promtool test rules deploy/alerts.test.yaml
rule_files: [../helm/files/alerts.yaml]
tests:
  - name: a service that stays down, but not one that is starting
    interval: 1m
    input_series:
      - series: 'up{job="assay", namespace="bad", component="judge", instance="pod"}'
        values: 0x20
      - series: 'up{job="assay", namespace="good"}'
        values: 0x5 1x15
    alert_rule_test:
      - {eval_time: 9m, alertname: AssayServiceDown, exp_alerts: []}
      - eval_time: 11m
        alertname: AssayServiceDown
        exp_alerts:
          - exp_labels: {severity: critical, job: assay, namespace: bad, component: judge, instance: pod}
            exp_annotations:
              summary: judge at pod has not answered for 10 minutes.

  - name: a backlog with no scorer at all, but not one that is being worked on
    interval: 1m
    input_series:
      - series: 'assay_lag{job="assay", namespace="bad", group="assay.scorer"}'
        values: 5x30
      - series: 'assay_lag{job="assay", namespace="good", group="assay.scorer"}'
        values: 5x30
      - series: 'assay_documents_total{job="assay", namespace="good"}'
        values: 0+10x30
      - series: 'assay_lag{job="assay", namespace="idle", group="assay.scorer"}'
        values: 0x30
    alert_rule_test:
      - eval_time: 20m
        alertname: AssayStreamStalled
        exp_alerts:
          - exp_labels: {severity: critical, namespace: bad}
            exp_annotations:
              summary: Documents wait, and none has been scored or rejected for 15 minutes.

  - name: a backlog that grows, but not a larger one that drains
    interval: 1m
    input_series:
      - series: 'assay_lag{job="assay", namespace="bad", group="assay.scorer"}'
        values: 20000+1000x40
      - series: 'assay_lag{job="assay", namespace="good", group="assay.scorer"}'
        values: 900000-1000x40
    alert_rule_test:
      - eval_time: 40m
        alertname: AssayLagGrowing
        exp_alerts:
          - exp_labels: {severity: warning, namespace: bad, group: assay.scorer}
            exp_annotations:
              summary: assay.scorer is 60k records behind and has been losing ground for 30 minutes.

  - name: a tenth rejected, but not a hundredth
    interval: 1m
    input_series:
      - series: 'assay_rejections_total{job="assay", namespace="bad"}'
        values: 0+10x30
      - series: 'assay_documents_total{job="assay", namespace="bad"}'
        values: 0+90x30
      - series: 'assay_rejections_total{job="assay", namespace="good"}'
        values: 0+1x30
      - series: 'assay_documents_total{job="assay", namespace="good"}'
        values: 0+99x30
    alert_rule_test:
      - eval_time: 30m
        alertname: AssayManyRejections
        exp_alerts:
          - exp_labels: {severity: warning, namespace: bad}
            exp_annotations:
              summary: More than 5% of documents are rejected.

  - name: scores that have moved, but not those of a steady or a thin stream
    interval: 1m
    input_series:
      - series: 'assay_score_percentile_bucket{job="assay", namespace="bad", le="50.0"}'
        values: 0+90x60
      - series: 'assay_score_percentile_count{job="assay", namespace="bad"}'
        values: 0+100x60
      - series: 'assay_score_percentile_bucket{job="assay", namespace="good", le="50.0"}'
        values: 0+55x60
      - series: 'assay_score_percentile_count{job="assay", namespace="good"}'
        values: 0+100x60
      - series: 'assay_score_percentile_bucket{job="assay", namespace="thin", le="50.0"}'
        values: 0+1x60
      - series: 'assay_score_percentile_count{job="assay", namespace="thin"}'
        values: 0+1x60
    alert_rule_test:
      - eval_time: 60m
        alertname: AssayScoreDrift
        exp_alerts:
          - exp_labels: {severity: warning, namespace: bad}
            exp_annotations:
              summary: Over three quarters of the stream scores on one side of the calibration sample's median.

  - name: a model that failed to load, for half an hour
    interval: 1m
    input_series:
      - series: 'assay_model_failures_total{job="assay", namespace="bad"}'
        values: 0x5 1x60
    alert_rule_test:
      - eval_time: 10m
        alertname: AssayModelRefused
        exp_alerts:
          - exp_labels: {severity: warning, namespace: bad}
            exp_annotations:
              summary: A scorer could not load the published model.
      - {eval_time: 50m, alertname: AssayModelRefused, exp_alerts: []}

  - name: an LLM that fails half of its calls, however many replies were stored
    interval: 1m
    input_series:
      - series: 'assay_llm_calls_total{job="assay", namespace="bad", model="m", outcome="error"}'
        values: 0+10x20
      - series: 'assay_llm_calls_total{job="assay", namespace="bad", model="m", outcome="ok"}'
        values: 0+10x20
      - series: 'assay_llm_calls_total{job="assay", namespace="bad", model="m", outcome="stored"}'
        values: 0+1000x20
      - series: 'assay_llm_calls_total{job="assay", namespace="good", model="m", outcome="rate_limited"}'
        values: 0+1x20
      - series: 'assay_llm_calls_total{job="assay", namespace="good", model="m", outcome="ok"}'
        values: 0+10x20
    alert_rule_test:
      - eval_time: 20m
        alertname: AssayLlmFailing
        exp_alerts:
          - exp_labels: {severity: warning, namespace: bad, model: m}
            exp_annotations:
              summary: More than a quarter of the calls to m fail.

  - name: two dollars a minute, but not ten cents
    interval: 1m
    input_series:
      - series: 'assay_llm_cost_total{job="assay", namespace="bad"}'
        values: 0+2x60
      - series: 'assay_llm_cost_total{job="assay", namespace="good"}'
        values: 0+0.1x60
    alert_rule_test:
      - eval_time: 60m
        alertname: AssayLlmSpendHigh
        exp_alerts:
          - exp_labels: {severity: warning, namespace: bad}
            exp_annotations:
              summary: LLM calls cost more than 50 dollars in the last hour.
