"""What a GM looks up."""
