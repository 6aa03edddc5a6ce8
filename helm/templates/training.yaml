{{- $training := .Values.training }}
{{- if $training.run }}
{{- $name := printf "%s-train-%s" (include "assay.name" .) $training.run }}
{{- $this := list . "training" }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "assay.labels" $this | nindent 4 }}
spec:
  {{- include "assay.claim" $training.volume | nindent 2 }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "assay.labels" $this | nindent 4 }}
spec:
  backoffLimit: 3
  podFailurePolicy:
    rules:
      # Pre-emption is not the run's fault, and unusable input does not get better.
      - action: Ignore
        onPodConditions: [{type: DisruptionTarget, status: "True"}]
      - action: FailJob
        onExitCodes: {operator: In, values: [2]}
  {{- with lookup "batch/v1" "Job" .Release.Namespace $name }}
  {{- /* A Job's pod cannot change, and an upgrade must not train and publish again. */}}
  {{- /* The API server's own labels stay its own, or a rollback would try to remove them. */}}
  {{- $generated := list "controller-uid" "job-name" "batch.kubernetes.io/controller-uid" "batch.kubernetes.io/job-name" }}
  {{- $labels := .spec.template.metadata.labels }}
  {{- range $generated }}
  {{- $labels = omit $labels . }}
  {{- end }}
  template:
    metadata:
      labels: {{ toJson $labels }}
    spec: {{ toJson .spec.template.spec }}
  {{- else }}
  template:
    metadata:
      labels:
        {{- include "assay.labels" $this | nindent 8 }}
    spec:
      {{- include "assay.pod" . | nindent 6 }}
      {{- include "assay.placement" (list . $training.device .Values.defaults) | nindent 6 }}
      restartPolicy: Never
      initContainers:
        # No bootstrap address here, so the command trains in this pod and not on a scorer.
        - name: train
          {{- include "assay.container" (list . "cli" $training.device $training.resources) | nindent 10 }}
          command:
            - /opt/assay/cli/bin/assay
            - train
            - {{ printf "--pairs=%s" $training.pairs | replace "$" "$$" | quote }}
            - --out=/var/lib/assay/local/model
            {{- range $training.args }}
            - {{ ternary . (toJson .) (kindIs "string" .) | replace "$" "$$" | quote }}
            {{- end }}
          env:
            {{- include "assay.localEnv" . | nindent 12 }}
            - {name: ASSAY_DEVICE, value: {{ ternary "cuda" "cpu" (eq $training.device "gpu") }}}
            {{- range $training.extraEnv }}
            - {{ toJson . }}
            {{- end }}
          volumeMounts:
            {{- include "assay.mounts" . | nindent 12 }}
            {{- if $training.inputClaim }}
            - {name: input, mountPath: /input, readOnly: true}
            {{- end }}
      containers:
        - name: publish
          {{- include "assay.container" (list . "cli" "cpu" .Values.defaults.resources) | nindent 10 }}
          command: [/opt/assay/cli/bin/assay, model, publish, /var/lib/assay/local/model]
          env:
            {{- include "assay.clusterEnv" . | nindent 12 }}
          volumeMounts:
            {{- include "assay.mounts" . | nindent 12 }}
      volumes:
        {{- include "assay.volumes" . | nindent 8 }}
        - name: local
          persistentVolumeClaim: {claimName: {{ $name }}}
        {{- with $training.inputClaim }}
        - name: input
          persistentVolumeClaim: {claimName: {{ quote . }}, readOnly: true}
        {{- end }}
  {{- end }}
{{- end }}
