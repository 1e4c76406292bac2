"""The pages and the HTTP API: a folder for each thing that a GM opens, and beside them what they share."""
