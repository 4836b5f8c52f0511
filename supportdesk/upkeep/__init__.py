"""Looking after an install: checking it, restoring it and erasing from it."""
