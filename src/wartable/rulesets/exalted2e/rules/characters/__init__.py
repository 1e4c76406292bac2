"""What heroes and sorcerers do on their own account."""
