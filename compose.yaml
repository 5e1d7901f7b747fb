# Tapete on PostgreSQL. Only this machine can reach it; docs/deployment.md says how to publish it.
services:
  tapete:
    build: .
    image: tapete
    # Every TAPETE_* setting in this file reaches the server, except the database's URL.
    env_file:
      - {path: .env, required: false}
    environment:
      TAPETE_DATABASE_URL: postgresql://tapete@postgres/tapete
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      # These may also come from the shell.
      TAPETE_ADMIN_TOKEN: ${TAPETE_ADMIN_TOKEN:-}
      TAPETE_CORS_ORIGINS: ${TAPETE_CORS_ORIGINS:-}
      TAPETE_TRUSTED_PROXIES: ${TAPETE_TRUSTED_PROXIES:-}
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres:
        condition: service_healthy
    read_only: true
    # With --workers, the metrics are added up there.
    tmpfs: [/tmp]
    cap_drop: [ALL]
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: tapete
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image first runs a temporary server on its Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tapete]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  postgres:
