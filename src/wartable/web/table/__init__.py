"""A battle as it is fought: every seat's screen, the GM's tools and the HTTP API."""
