apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: tapete
spec:
  # Your cluster's Gateway, and its listener that has the certificate.
  parentRefs:
    - name: gateway
      sectionName: https
  hostnames: [tapete.example.com]
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - name: tapete
          port: 80
      # None: a feed stays open for hours, and a large export takes longer than some gateways' 15 s.
      timeouts:
        request: 0s
