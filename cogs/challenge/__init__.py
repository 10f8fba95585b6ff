"""The daily challenge: ten hard decisions, the same for a whole server."""
