# Fails when the cluster differs from what was last deployed. The job summary says what changed, and who did it.
# It writes nothing and reads no manifests, so it needs no checkout, and the plan's identity is enough.
name: Drift

on:
  schedule:
    - cron: '17 * * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  drift:
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/landfall@v1
        with:
          mode: drift
          release: shop
          namespace: shop
          kubeconfig: ${{ secrets.PLAN_KUBECONFIG }}
