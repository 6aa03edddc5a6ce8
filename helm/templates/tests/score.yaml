# A file job with a throw-away model: it needs no published model and adds nothing to the stream.
apiVersion: v1
kind: Pod
metadata:
  {{- include "assay.metadata" (list . "test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- include "assay.pod" . | nindent 2 }}
  {{- include "assay.placement" (list . "cpu" .Values.defaults) | nindent 2 }}
  restartPolicy: Never
  containers:
    - name: score
      {{- include "assay.container" (list . "cli" "cpu" .Values.defaults.resources) | nindent 6 }}
      command:
        - sh
        - -ec
        - |
          for n in 1 2 3 4 5 6 7 8 9 10 11 12; do
            echo "{\"A\": \"Chapter $n explains how rivers shape their valleys.\", \"B\": \"CLICK $n >>> WIN\", \"answer\": \"A\"}"
          done > pairs.jsonl
          echo '{"text": "Glaciers carve wider valleys than rivers do."}' > document.jsonl
          /opt/assay/cli/bin/assay train --base none --pairs pairs.jsonl --out model
          /opt/assay/cli/bin/assay score --model model --corpus document.jsonl --out scored.jsonl
          grep '"reward"' scored.jsonl
      env:
        {{- include "assay.clusterEnv" . | nindent 8 }}
      volumeMounts:
        {{- include "assay.mounts" . | nindent 8 }}
  volumes:
    {{- include "assay.volumes" . | nindent 4 }}
    - {name: local, emptyDir: {}}
