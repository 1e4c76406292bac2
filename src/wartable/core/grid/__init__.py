"""Maps of squares: their geometry, the ways across them, and their drawing."""
