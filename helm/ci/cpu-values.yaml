# CPU scorers under a plain HPA, with the store on a volume.
kafka:
  bootstrap: kafka-0.example.com:9092,kafka-1.example.com:9092
autoscaling:
  mode: hpa
sampler:
  settings:
    keep: 0.2
