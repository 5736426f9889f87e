apiVersion: v1
kind: ConfigMap
metadata:
  name: web-config
  labels:
    app.kubernetes.io/part-of: shop
data:
  API_URL: http://api:8080
  CURRENCY: EUR
  FREE_SHIPPING_FROM: '50'
  LOG_LEVEL: info
