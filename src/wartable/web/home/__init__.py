"""The first page that a GM sees."""
