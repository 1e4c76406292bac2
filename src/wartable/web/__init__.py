"""The table: pages and the HTTP API."""
