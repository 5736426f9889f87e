# The tests use a stand-in for the kubelet. This runs the committed action against real pods.
name: kind

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pull-requests: read
  statuses: write

jobs:
  shop:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: helm/kind-action@v1
        with:
          cluster_name: landfall
      - name: Build the shop's images
        run: |
          for service in api:8080 web:3000; do
            image="registry.example.com/shop/${service%:*}:1.4.0"
            docker build --tag "$image" - <<DOCKERFILE
          FROM busybox:1.37
          RUN mkdir /www && echo ok > /www/healthz
          ENTRYPOINT ["sh", "-c", "[ \$0 = migrate ] || exec httpd -f -h /www -p ${service#*:}"]
          DOCKERFILE
            kind load docker-image --name landfall "$image"
          done

      - name: Plan
        id: plan
        uses: ./
        with:
          mode: plan
          release: shop
          namespace: shop
          manifests: examples/shop/k8s
          comment: 'off'
      - name: Deploy
        id: first
        uses: ./
        with:
          mode: apply
          release: shop
          namespace: shop
          manifests: examples/shop/k8s
          require-merge: false
          comment: 'off'
      - name: Deploy the same again
        id: again
        uses: ./
        with:
          mode: apply
          release: shop
          namespace: shop
          manifests: examples/shop/k8s
          require-merge: false
          comment: 'off'

      - name: Change a ConfigMap
        run: sed -i 's/EUR/CHF/' examples/shop/k8s/config.yaml
      - name: Deploy the change
        id: change
        uses: ./
        with:
          mode: apply
          release: shop
          namespace: shop
          manifests: examples/shop/k8s
          require-merge: false
          comment: 'off'
      - name: Check that the newest pod runs with it
        run: |
          pod=$(kubectl -n shop get pods -l app.kubernetes.io/name=web --sort-by=.metadata.creationTimestamp -o name | tail -n 1)
          test "$(kubectl -n shop exec "$pod" -- sh -c "echo \$CURRENCY")" = CHF

      - name: Scale by hand
        run: kubectl -n shop scale deployment/api --replicas=1
      - name: Find the drift
        id: drift
        uses: ./
        continue-on-error: true
        with:
          mode: drift
          release: shop
          namespace: shop
          comment: 'off'
      - name: Roll back
        id: rollback
        uses: ./
        with:
          mode: rollback
          release: shop
          namespace: shop
          comment: 'off'
      - name: Destroy
        id: destroy
        uses: ./
        with:
          mode: destroy
          release: shop
          namespace: shop
          comment: 'off'

      - name: Check each result, and that nothing is left
        run: |
          test "$RESULTS" = 'planned applied unchanged applied drifted applied destroyed'
          test -z "$(kubectl -n shop get deployments,jobs,services -o name)"
        env:
          RESULTS: >-
            ${{ steps.plan.outputs.result }}
            ${{ steps.first.outputs.result }}
            ${{ steps.again.outputs.result }}
            ${{ steps.change.outputs.result }}
            ${{ steps.drift.outputs.result }}
            ${{ steps.rollback.outputs.result }}
            ${{ steps.destroy.outputs.result }}
