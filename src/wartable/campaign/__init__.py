"""What happens between one battle and the next."""
