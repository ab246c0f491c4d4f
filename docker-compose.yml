# Cardclub on PostgreSQL and Redis. Settings go in a file named .env: see docs/settings.md.

x-cardclub: &cardclub
  image: cardclub:local
  pull_policy: never
  environment:
    CARDCLUB_URL: ${CARDCLUB_URL:-http://localhost:8000}
    CARDCLUB_SECRET_KEY: ${CARDCLUB_SECRET_KEY:?Put a CARDCLUB_SECRET_KEY in .env, as docs/operating.md shows}
    DATABASE_URL: postgres://cardclub@postgres:5432/cardclub
    # Not in the URL, where some characters would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put a POSTGRES_PASSWORD of your own in .env}
    CELERY_BROKER_URL: redis://redis:6379/0
    # Docker's own networks. Only a proxy can come from them, since the port is on loopback.
    CARDCLUB_PROXIES: ${CARDCLUB_PROXIES:-172.16.0.0/12,192.168.0.0/16}
    CARDCLUB_SIGN_UP: ${CARDCLUB_SIGN_UP:-}
    CARDCLUB_SMTP_URL: ${CARDCLUB_SMTP_URL:-}
    CARDCLUB_MAIL_FROM: ${CARDCLUB_MAIL_FROM:-}
    CARDCLUB_WEBHOOK_ALLOW: ${CARDCLUB_WEBHOOK_ALLOW:-}
    CARDCLUB_RATE_LIMITS: ${CARDCLUB_RATE_LIMITS:-}
    CARDCLUB_LOG: ${CARDCLUB_LOG:-}
    CARDCLUB_BACKUP_STORAGE: ${CARDCLUB_BACKUP_STORAGE:-}
  # Each container's own. They are on disk, since a file that passes through them can be large.
  volumes: [/data, /tmp]
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local

x-running: &running
  <<: *cardclub
  restart: unless-stopped
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}
  # A worker's pulse comes from the schedule, so this one check shows both.
  healthcheck:
    test: [CMD, cardclub, health]
    interval: 60s
    timeout: 20s
    start_period: 60s

# Shares requests out among the web servers, and tries another if one does not answer.
x-caddy: &caddy
  image: caddy:2-alpine
  command:
    - sh
    - -c
    # Caddy takes a last slash for a path, and refuses it.
    - |
      exec caddy run --adapter caddyfile --config - <<END
      {
        admin off
      }
      $${ADDRESS%/} {
        reverse_proxy {
          trusted_proxies $${TRUSTED:-127.0.0.1}
          dynamic a web 8000
          lb_try_duration 5s
        }
      }
      END
  restart: unless-stopped
  logging: *logging
  depends_on:
    web: {condition: service_healthy}

services:
  postgres:
    image: postgres:15-alpine
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: cardclub
      POSTGRES_DB: cardclub
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a POSTGRES_PASSWORD of your own in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    shm_size: 256mb
    restart: unless-stopped
    logging: *logging
    healthcheck:
      # Over TCP, which is closed while the database is first being made.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, cardclub]
      interval: 5s
      retries: 12

  redis:
    image: redis:7-alpine
    # The queue holds no truth, so nothing of it is saved.
    command: [redis-server, --port, "6379", --save, ""]
    restart: unless-stopped
    logging: *logging
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 5s

  migrate:
    <<: *cardclub
    build: .
    pull_policy: build
    command: [cardclub, prepare]
    # Only so that the backups outlast the containers that take them.
    volumes: &with-backups [data:/data, /tmp]
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *running
    command: [cardclub, web, --host, 0.0.0.0, --port, "8000"]
    deploy: {replicas: 2}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.build_opener(u.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      timeout: 5s
      start_period: 60s

  worker:
    <<: *running
    command: [cardclub, worker]
    volumes: *with-backups
    deploy: {replicas: 2}

  schedule:
    <<: *running
    command: [cardclub, schedule]

  proxy:
    <<: *caddy
    environment:
      ADDRESS: http://:8080
      # Only this machine can reach it, so a proxy of your own can stand in front.
      TRUSTED: private_ranges
    ports: ["127.0.0.1:${CARDCLUB_PORT:-8000}:8080"]

  # Gets and renews a certificate for CARDCLUB_URL.
  https:
    <<: *caddy
    profiles: [https]
    environment:
      ADDRESS: ${CARDCLUB_URL:-https://localhost}
    networks: [default, visitors]
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 30s

networks:
  # With IPv4 alone, Docker would show Caddy every IPv6 visitor at one address, with one rate limit.
  visitors:
    enable_ipv6: true
    ipam:
      config: [{subnet: "fd4c:a7d5:c1b0::/64"}]

volumes:
  data:
  postgres:
  certificates:
