"""Moving, engaging and attacking."""
