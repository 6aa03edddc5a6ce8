apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "assay.metadata" (list . "pods") | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
automountServiceAccountToken: false
{{- if not (or .Values.store.url .Values.store.volume.existingClaim) }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "assay.metadata" (list . "store") | nindent 2 }}
  annotations:
    # Published models outlive the release.
    helm.sh/resource-policy: keep
spec:
  {{- include "assay.claim" .Values.store.volume | nindent 2 }}
{{- end }}
{{- if and .Values.console.enabled (not .Values.console.existingSecret) }}
{{- $existing := lookup "v1" "Secret" .Release.Namespace (printf "%s-console" (include "assay.name" .)) }}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "assay.metadata" (list . "console") | nindent 2 }}
data:
  token: {{ dig "data" "token" (randAlphaNum 40 | b64enc) $existing | quote }}
{{- end }}
