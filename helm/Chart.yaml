apiVersion: v2
name: assay
description: Scores and selects training data on a Kafka stream, with GPU pods that scale on lag.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.29.0-0"
