# Two shard processes on one PostgreSQL. This file has not been run. See hosting.md for its command.
# It takes DISCORD_TOKEN and POSTGRES_PASSWORD (letters and digits) from .env.

x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
  HOLECARD_DATABASE: postgresql://holecard:${POSTGRES_PASSWORD}@postgres/holecard
  HOLECARD_SHARD_COUNT: "2"

x-bot: &bot
  build: .
  init: true
  # Limited, as Discord resets the token of a bot that connects 1,000 times in a day.
  restart: on-failure:20
  stop_grace_period: 30s
  volumes:
    - backups:/data
  depends_on:
    postgres:
      condition: service_healthy

services:
  shard-0:
    <<: *bot
    environment:
      <<: *settings
      HOLECARD_SHARD_IDS: "0"

  shard-1:
    <<: *bot
    environment:
      <<: *settings
      HOLECARD_SHARD_IDS: "1"

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: holecard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, holecard]
      interval: 5s
      retries: 12

volumes:
  backups:
  postgres:
