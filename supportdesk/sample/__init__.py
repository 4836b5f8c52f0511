"""The sample shop, which the demo shows and a new desk can try."""
