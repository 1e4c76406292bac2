"""PDFs and card pictures, with their templates."""
