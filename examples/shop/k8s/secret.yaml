# Example values. In a real repository, have the workflow write this file from its secrets, or use an operator.
apiVersion: v1
kind: Secret
metadata:
  name: api-credentials
  labels:
    app.kubernetes.io/part-of: shop
stringData:
  DATABASE_PASSWORD: example-database-password
  PAYMENT_API_KEY: example-payment-key
