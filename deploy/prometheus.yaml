global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [../helm/files/alerts.yaml]
scrape_configs:
  - job_name: assay
    metrics_path: /q/metrics
    static_configs:
      - targets: [critique:8080, judge:8080, scorer:8080, sampler:8080, console:8080]
        labels: {namespace: compose}
    relabel_configs:
      - {source_labels: [__address__], regex: "(.+):.*", target_label: component}
