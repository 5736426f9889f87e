name: Deploy

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write
  statuses: write

jobs:
  deploy:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - id: landfall
        uses: ./
        with:
          release: shop
          namespace: ${{ secrets.NAMESPACE }}
          manifests: k8s/
          kubeconfig: ${{ secrets.KUBECONFIG }}
          require-plan: true
      - name: Read the outputs
        env:
          RESULT: ${{ steps.landfall.outputs.result }}
          CHANGED: ${{ steps.landfall.outputs.changed }}
          REVISION: ${{ steps.landfall.outputs.revision }}
          DIGEST: ${{ steps.landfall.outputs.digest }}
          REPORT: ${{ steps.landfall.outputs.report }}
        run: |
          echo "Read: $RESULT $CHANGED $REVISION $DIGEST"
          echo "Report: $(node -p 'require(process.env.REPORT).planCheck?.verdict')"
