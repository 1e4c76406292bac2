"""The files that a GM brings in and takes away."""
