# POSTGRES_PASSWORD=$(openssl rand -hex 16) in a file named .env, then `docker compose up --build`.
services:
  forerun:
    build: .
    init: true
    restart: unless-stopped
    ports: ['127.0.0.1:3000:3000']
    environment:
      FORERUN_PUBLIC_URL: ${FORERUN_PUBLIC_URL:-http://localhost:3000}
      DATABASE_URL: postgresql://forerun@postgres/forerun
      PGPASSWORD: ${POSTGRES_PASSWORD:?set a password for the database}
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: forerun
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set a password for the database}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: ['CMD', 'pg_isready', '-h', '127.0.0.1', '-U', 'forerun']
      interval: 2s
      retries: 30

volumes:
  postgres:
