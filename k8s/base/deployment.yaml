apiVersion: apps/v1
kind: Deployment
metadata:
  name: tapete
spec:
  # No `replicas`: the autoscaler owns that number, and every apply would put it back.
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: tapete
  template:
    metadata:
      labels:
        app.kubernetes.io/name: tapete
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9000"
    spec:
      automountServiceAccountToken: false
      # Service links would set TAPETE_* variables of their own.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: tapete
      containers:
        - name: tapete
          image: tapete:0.2.0
          ports:
            - name: http
              containerPort: 8000
            - name: metrics
              containerPort: 9000
          env:
            - name: TAPETE_DATABASE_URL
              valueFrom:
                secretKeyRef:
                  name: tapete
                  key: database-url
            - name: TAPETE_ADMIN_TOKEN
              valueFrom:
                secretKeyRef:
                  name: tapete
                  key: admin-token
            # On a port of their own, the metrics stay out of the Ingress.
            - name: TAPETE_METRICS_PORT
              value: "9000"
            # Narrow this to the addresses of your ingress controller.
            - name: TAPETE_TRUSTED_PROXIES
              value: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
          startupProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 5
            timeoutSeconds: 4
          lifecycle:
            preStop:
              # Requests keep coming until every proxy has heard that the pod is going.
              exec:
                command: [sleep, "5"]
          resources:
            requests:
              cpu: 250m
              memory: 384Mi
            limits:
              memory: 2Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            # With --workers, the metrics are added up there.
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tmp
          emptyDir:
            medium: Memory
            sizeLimit: 64Mi
