"""Documents, their versions and passages, and the queue of uploads."""
