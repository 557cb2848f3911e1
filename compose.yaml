# A team's set-up. docs/operating.md explains the four variables that go into `.env`.
name: voxledger

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://voxledger:${POSTGRES_PASSWORD:?set it in .env}@database/voxledger
    REDIS_URL: redis://broker/0
    VOXLEDGER_HOSTS: ${PUBLIC_HOST:?set it in .env}
    VOXLEDGER_DATA_FOLDERS: /corpora
  volumes:
    - workspace:/workspace
    - ${CORPORA:?set it in .env}:/corpora:ro
  depends_on:
    database: { condition: service_healthy }
    broker: { condition: service_started }

services:
  web:
    <<: *app
    command: serve --host 0.0.0.0 --no-worker

  worker:
    <<: *app
    command: worker
    deploy: { replicas: 2 }

  database:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: voxledger
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username voxledger
      interval: 5s

  # It keeps nothing, since the job table has all that there is to do.
  broker:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ${CERTIFICATES:?set it in .env}:/certificates:ro
    depends_on:
      web: { condition: service_started, restart: true }

volumes:
  database:
  workspace:
