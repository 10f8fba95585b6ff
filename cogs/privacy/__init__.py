"""Breaks, and downloading or erasing what is kept about a person or a server."""
