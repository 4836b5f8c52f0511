# Two replicas behind TLS, on PostgreSQL and a Chroma server. See docs/deployment.md.
x-desk: &desk
  build: .
  restart: unless-stopped
  env_file: .env
  environment:
    SUPPORTDESK_PUBLIC_URL: https://${DESK_DOMAIN:?set DESK_DOMAIN in .env}
    SUPPORTDESK_DATABASE_URL: postgresql://desk:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/desk
    SUPPORTDESK_CHROMA_URL: http://chroma:8000
    SUPPORTDESK_HOME: /data
    SUPPORTDESK_MODELS: /models
    FORWARDED_ALLOW_IPS: "*" # the replicas publish no port, so visitors come through the proxy
  networks: [front, storage]
  depends_on:
    postgres: { condition: service_healthy }
    chroma: { condition: service_started }

services:
  desk-1:
    <<: *desk
    volumes: ["desk-1:/data", "models:/models"]

  desk-2:
    <<: *desk
    volumes: ["desk-2:/data", "models:/models"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: desk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "desk"]
      interval: 5s
    networks: [storage]
    volumes: ["postgres:/var/lib/postgresql/data"]

  # The app's own image, so that server and client are one version. It asks for no credentials.
  chroma:
    build: .
    restart: unless-stopped
    command: ["chroma", "run", "--host", "0.0.0.0", "--port", "8000", "--path", "/data"]
    healthcheck: { disable: true }
    networks: [storage]
    volumes: ["chroma:/data"]

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DESK_DOMAIN: ${DESK_DOMAIN}
      DESK_REPLICAS: desk-1:8501 desk-2:8501
    ports: ["80:80", "443:443"]
    networks: [front]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

networks:
  front:
  storage: { internal: true }

volumes:
  desk-1:
  desk-2:
  models:
  postgres:
  chroma:
  certificates:
