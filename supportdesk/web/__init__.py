"""The running app: its start, its chores, and what stands between a browser and the pages."""
