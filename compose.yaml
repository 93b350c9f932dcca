# POSTGRES_PASSWORD=... VERBATIM_API_KEY=... docker compose up --scale worker=2
x-verbatim: &verbatim
  build: .
  environment:
    VERBATIM_DATABASE: postgres://verbatim@postgres/verbatim
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    VERBATIM_HOST: ${VERBATIM_HOST:-localhost}
    # These are passed on if they are set. The key lets the pages change feeds.
    VERBATIM_API_KEY:
    TZ:
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped
  # Long enough to finish the requests and chunks in hand.
  stop_grace_period: 45s

services:
  app:
    <<: *verbatim
    command: serve
    ports:
      - 127.0.0.1:8080:8080

  worker:
    <<: *verbatim
    command: worker

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: verbatim
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, verbatim]
      interval: 2s
      retries: 30
    restart: unless-stopped
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  postgres:
