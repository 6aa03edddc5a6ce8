# Added to compose.yaml with a second --file, this puts the scorer on one NVIDIA GPU.
services:
  scorer:
    build: {target: scorer-cuda}
    environment:
      ASSAY_DEVICE: cuda
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]
