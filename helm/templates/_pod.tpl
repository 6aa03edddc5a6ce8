{{/* What every pod shares: the restricted Pod Security level, and no way to the Kubernetes API. */}}
{{- define "assay.pod" -}}
serviceAccountName: {{ include "assay.name" . }}-pods
automountServiceAccountToken: false
{{- /* A Service named kafka would otherwise set KAFKA_PORT, which reads as a client setting. */}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
  {{- with .Values.runAsUser }}
  runAsUser: {{ int . }}
  runAsGroup: {{ int . }}
  fsGroup: {{ int . }}
  fsGroupChangePolicy: OnRootMismatch
  {{- end }}
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- end -}}

{{/* Takes (list root image device resources). */}}
{{- define "assay.container" -}}
{{- $root := first . -}}
{{- $image := $root.Values.image -}}
{{- $resources := deepCopy (last .) -}}
{{- $tag := $image.tag | default $root.Chart.AppVersion -}}
{{- if eq (index . 2) "gpu" -}}
{{- $tag = printf "%s-cuda" $tag -}}
{{- $resources = merge $resources (dict "limits" (dict $root.Values.gpu.resource 1)) -}}
{{- end -}}
image: {{ printf "%s/%s:%s" $image.repository (index . 1) $tag | quote }}
imagePullPolicy: {{ $image.pullPolicy }}
workingDir: /tmp
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
resources: {{ toJson $resources }}
{{- end -}}

{{/* Takes (list root device values), where values has the keys of `defaults`. */}}
{{- define "assay.placement" -}}
{{- $gpu := ternary (first .).Values.gpu dict (eq (index . 1) "gpu") -}}
{{- $own := last . -}}
nodeSelector: {{ merge ($own.nodeSelector | default dict | deepCopy) ($gpu.nodeSelector | default dict) | toJson }}
{{- with concat ($own.tolerations | default list) ($gpu.tolerations | default list) }}
tolerations: {{ toJson . }}
{{- end }}
{{- with $gpu.runtimeClassName }}
runtimeClassName: {{ quote . }}
{{- end }}
{{- with $own.affinity }}
affinity: {{ toJson . }}
{{- end }}
{{- with $own.priorityClassName }}
priorityClassName: {{ quote . }}
{{- end }}
{{- end -}}

{{/* Native libraries are unpacked into /tmp. */}}
{{- define "assay.mounts" -}}
- {name: tmp, mountPath: /tmp}
- {name: local, mountPath: /var/lib/assay/local}
{{- if not .Values.store.url }}
- {name: store, mountPath: /var/lib/assay/store}
{{- end }}
{{- if (include "assay.security" . | fromYaml).tls.caSecret }}
- {name: kafka-ca, mountPath: /etc/assay/kafka, readOnly: true}
{{- end }}
{{- end -}}

{{/* The volumes of assay.mounts, but for `local`, which differs from pod to pod. */}}
{{- define "assay.volumes" -}}
- {name: tmp, emptyDir: {}}
{{- if not .Values.store.url }}
- name: store
  persistentVolumeClaim:
    claimName: {{ .Values.store.volume.existingClaim | default (printf "%s-store" (include "assay.name" .)) | quote }}
{{- end }}
{{- $tls := (include "assay.security" . | fromYaml).tls }}
{{- if $tls.caSecret }}
- name: kafka-ca
  secret:
    secretName: {{ quote $tls.caSecret }}
    items: [{key: {{ quote $tls.caKey }}, path: ca.crt}]
{{- end }}
{{- end -}}

{{/* Takes a volume's values. */}}
{{- define "assay.claim" -}}
accessModes: [{{ .accessMode | default "ReadWriteOnce" }}]
resources:
  requests: {storage: {{ quote .size }}}
{{- with .storageClass }}
storageClassName: {{ quote . }}
{{- end }}
{{- end -}}
