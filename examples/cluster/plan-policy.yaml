# Refuses every write by the plan identity that is not a dry run. Needs Kubernetes 1.30.
# Apply it before plan-role.yaml, and never remove it first: without it, that role can deploy.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: landfall-plan
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: ['*']
        apiVersions: ['*']
        operations: ['*']
        # A plain '*' would let subresources through: scale, status, token, eviction and exec.
        resources: ['*/*']
  matchConditions:
    # Must cover every subject of the binding in plan-role.yaml.
    - name: is-the-plan-identity
      expression: >-
        'landfall:plan' in request.userInfo.?groups.orValue([]) ||
        request.userInfo.?username.orValue('') == 'system:serviceaccount:landfall-accounts:plan'
  validations:
    - expression: request.?dryRun.orValue(false)
      reason: Forbidden
      message: This identity may only plan. Deploy with the deploy identity.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: landfall-plan
spec:
  policyName: landfall-plan
  validationActions: [Deny]
