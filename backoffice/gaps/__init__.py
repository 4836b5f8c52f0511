"""Questions that the documents did not cover, grouped by meaning."""
