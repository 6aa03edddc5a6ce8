{{- $monitoring := .Values.monitoring }}
{{- if $monitoring.serviceMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "assay.metadata" (list . "metrics") | nindent 2 }}
    {{- with $monitoring.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/instance: {{ quote .Release.Name }}
  endpoints:
    - port: http
      path: /q/metrics
      interval: 15s
      # The dashboard and the alerts select by these two labels.
      relabelings:
        - {action: replace, targetLabel: job, replacement: assay}
        - {action: replace, targetLabel: component, sourceLabels: [__meta_kubernetes_service_label_app_kubernetes_io_component]}
{{- end }}
{{- if $monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "assay.metadata" (list . "alerts") | nindent 2 }}
    {{- with $monitoring.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  {{- .Files.Get "files/alerts.yaml" | replace "job=\"assay\"" (printf "job=\"assay\", namespace=%q" .Release.Namespace) | nindent 2 }}
{{- end }}
{{- if $monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "assay.metadata" (list . "dashboard") | nindent 2 }}
    {{- merge (deepCopy $monitoring.labels) (dict "grafana_dashboard" "1") | toYaml | nindent 4 }}
data:
  assay.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
