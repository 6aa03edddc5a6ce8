{{- define "assay.name" -}}
{{- $name := ternary .Release.Name (printf "%s-assay" .Release.Name) (contains "assay" .Release.Name) -}}
{{- .Values.fullnameOverride | default $name | trunc 36 | trimSuffix "-" -}}
{{- end -}}

{{/* The services to run, separated by spaces. */}}
{{- define "assay.services" -}}
critique judge scorer sampler{{ if .Values.console.enabled }} console{{ end }}
{{- end -}}

{{/* Takes (list root component). */}}
{{- define "assay.selector" -}}
app.kubernetes.io/name: assay
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{/* Takes (list root component). */}}
{{- define "assay.labels" -}}
{{ include "assay.selector" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end -}}

{{/* Takes (list root component): the name and labels of that component's objects. */}}
{{- define "assay.metadata" -}}
name: {{ include "assay.name" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "assay.labels" . | nindent 2 }}
{{- end -}}

{{/* Takes (list root service): the service's values over the defaults. */}}
{{- define "assay.values" -}}
{{- $values := (first .).Values -}}
{{- mergeOverwrite (deepCopy $values.defaults) (deepCopy (get $values (last .))) | toYaml -}}
{{- end -}}

{{/* With the namespace, because KEDA connects from its own. */}}
{{- define "assay.bootstrap" -}}
{{- if .Values.strimzi.enabled -}}
{{ include "assay.name" . }}-kafka-bootstrap.{{ .Release.Namespace }}.svc:9093
{{- else -}}
{{ .Values.kafka.bootstrap }}
{{- end -}}
{{- end -}}

{{/* How clients prove who they are: kafka.tls and kafka.sasl, or what Strimzi issues. */}}
{{- define "assay.security" -}}
{{- if .Values.strimzi.enabled -}}
{{- $name := include "assay.name" . -}}
tls: {enabled: true, caSecret: {{ $name }}-cluster-ca-cert, caKey: ca.crt}
sasl:
  mechanism: SCRAM-SHA-512
  existingSecret: {{ $name }}-user
  usernameSecret: {{ $name }}-username
  usernameKey: username
  passwordKey: password
  jaasKey: sasl.jaas.config
{{- else -}}
{{- pick .Values.kafka "tls" "sasl" | toYaml -}}
{{- end -}}
{{- end -}}
