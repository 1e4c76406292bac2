"""The pages and the HTTP API: a folder for each thing that a GM opens, with its templates, styles and scripts."""
