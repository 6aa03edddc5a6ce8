# Each alert's remedy stands under its name in docs/operations.md. deploy/alerts.test.yaml shows when each fires.
groups:
  - name: assay
    rules:
      # A service at zero has no target, so this does not fire for it.
      - alert: AssayServiceDown
        expr: up{job="assay"} == 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.component }} at {{ $labels.instance }} has not answered for 10 minutes."
      - alert: AssayStreamStalled
        expr: |
          max by (namespace) (assay_lag{job="assay", group=~".+[.]scorer"}) > 0
          unless sum by (namespace) (rate(assay_documents_total{job="assay"}[5m])) > 0
          unless sum by (namespace) (rate(assay_rejections_total{job="assay", component="scorer"}[5m])) > 0
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: "Documents wait, and none has been scored or rejected for 15 minutes."
      - alert: AssayLagGrowing
        expr: |
          max by (namespace, group) (assay_lag{job="assay"}) > 10000
          and max by (namespace, group) (deriv(assay_lag{job="assay"}[15m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.group }} is {{ $value | humanize }} records behind and has been losing ground for 30 minutes."
      - alert: AssayManyRejections
        expr: |
          sum by (namespace) (rate(assay_rejections_total{job="assay"}[10m]))
          > 0.05 * (
            sum by (namespace) (rate(assay_rejections_total{job="assay"}[10m]))
            + sum by (namespace) (rate(assay_documents_total{job="assay"}[10m]))
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "More than 5% of documents are rejected."
      # Half of a stream like the calibration sample scores below that sample's median.
      - alert: AssayScoreDrift
        expr: |
          abs(
            sum by (namespace) (rate(assay_score_percentile_bucket{job="assay", le=~"50(.0)?"}[1h]))
            / sum by (namespace) (rate(assay_score_percentile_count{job="assay"}[1h]))
            - 0.5
          ) > 0.25
          and sum by (namespace) (increase(assay_score_percentile_count{job="assay"}[1h])) > 1000
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Over three quarters of the stream scores on one side of the calibration sample's median."
      - alert: AssayModelRefused
        expr: sum by (namespace) (increase(assay_model_failures_total{job="assay"}[30m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "A scorer could not load the published model."
      - alert: AssayLlmFailing
        expr: |
          sum by (namespace, model) (rate(assay_llm_calls_total{job="assay", outcome=~"error|rate_limited"}[10m]))
          > 0.25 * sum by (namespace, model) (rate(assay_llm_calls_total{job="assay", outcome!="stored"}[10m]))
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "More than a quarter of the calls to {{ $labels.model }} fail."
      - alert: AssayLlmSpendHigh
        expr: sum by (namespace) (increase(assay_llm_cost_total{job="assay"}[1h])) > 50
        labels: {severity: warning}
        annotations:
          summary: "LLM calls cost more than 50 dollars in the last hour."
