# Needs a .env file beside it: see docs/install.md.
name: control-center

x-app: &app
  build: .
  restart: unless-stopped
  stop_grace_period: 1m
  env_file: .env
  environment:
    DATABASE_URL: postgresql://control_center:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/control_center
    CONTROL_CENTER_SECRET: ${CONTROL_CENTER_SECRET:?set it in .env}
    CONTROL_CENTER_URL: ${CONTROL_CENTER_URL:-http://localhost:${PORT:-3000}}
    HOST: 0.0.0.0
    PORT: 3000
  depends_on:
    postgres:
      condition: service_healthy

services:
  web:
    <<: *app
    command: web
    ports:
      - 127.0.0.1:${PORT:-3000}:3000
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/api/ready').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 10s
      start_period: 1m

  worker:
    <<: *app
    command: worker
    deploy:
      replicas: 2

  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: control_center
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, control_center]
      interval: 5s
      start_period: 1m

volumes:
  postgres:
