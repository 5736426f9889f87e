name: Deploy everywhere

on:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write
  statuses: write

jobs:
  deploy:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { region: eu, secret: KUBECONFIG_EU }
          - { region: us, secret: KUBECONFIG_US }
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          environment: ${{ matrix.region }}
          release: shop
          namespace: ${{ secrets.NAMESPACE }}
          manifests: k8s/
          kubeconfig: ${{ secrets[matrix.secret] }}
