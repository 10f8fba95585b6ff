"""The catalogues: `make locales` brings them up to date, and the tests hold them there."""
