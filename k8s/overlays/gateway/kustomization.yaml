# The base, published through the Gateway API in place of an Ingress.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base
  - route.yaml
patches:
  - patch: |
      $patch: delete
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        name: tapete
  # Some gateways pass WebSockets only to a port that says that it takes them.
  - target: {kind: Service, name: tapete}
    patch: |
      - {op: add, path: /spec/ports/0/appProtocol, value: kubernetes.io/ws}
