# docker compose -f deploy/compose.yaml up --build
# This file has never been run. It publishes the site on loopback, for a proxy on the same machine.
name: golf

services:
  site:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: serve --host 0.0.0.0 --workers 2
    environment:
      REDIS_URL: redis://redis:6379/0
      GOLF_PUBLIC_URL: ${GOLF_PUBLIC_URL:-}
      # A published port is reached from the gateway of the network below.
      GOLF_TRUSTED_PROXIES: 172.29.52.1
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["secret:/data"]
    ulimits:
      nofile: 131072
    stop_grace_period: 30s
    restart: unless-stopped
    depends_on: [redis]

  redis:
    image: redis:8
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes: ["games:/data"]
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.52.0/24
          gateway: 172.29.52.1

volumes:
  secret:
  games:
