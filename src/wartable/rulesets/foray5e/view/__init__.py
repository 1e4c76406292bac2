"""What a seat is shown, with its templates, styles and scripts."""
