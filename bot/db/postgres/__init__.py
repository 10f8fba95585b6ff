"""The PostgreSQL driver, which needs the postgres extra."""
