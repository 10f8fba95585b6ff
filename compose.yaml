# One container, with SQLite and nightly backups in its volume. It takes its settings from .env.
# If your chips are in PostgreSQL, use docs/compose.postgres.yaml instead. While .env has
# POSTGRES_PASSWORD, the bot refuses to start on an empty SQLite file.
# This file has not been run. See docs/hosting.md.

services:
  holecard:
    build: .
    init: true
    env_file: .env
    # Limited, as Discord resets the token of a bot that connects 1,000 times in a day.
    restart: on-failure:20
    stop_grace_period: 30s
    volumes:
      - data:/data

volumes:
  data:
