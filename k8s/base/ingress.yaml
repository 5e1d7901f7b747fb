apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: tapete
  annotations:
    # For clusters that still run ingress-nginx, which is retired. Other controllers ignore these; see also
    # overlays/gateway. Any that passes WebSockets will do: heartbeats keep a feed from looking idle.
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-body-size: 100m
spec:
  tls:
    - hosts: [tapete.example.com]
      secretName: tapete-tls
  rules:
    - host: tapete.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: tapete
                port:
                  name: http
