# The release's namespace. Neither identity may create it.
apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
# The service accounts, for clusters without keyless login. They live apart from the release, because a plan
# can read every Secret there, and a deploy can run a pod as any account there.
apiVersion: v1
kind: Namespace
metadata:
  name: landfall-accounts
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: plan
  namespace: landfall-accounts
automountServiceAccountToken: false
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: deploy
  namespace: landfall-accounts
automountServiceAccountToken: false
