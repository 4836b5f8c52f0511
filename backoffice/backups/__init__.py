"""A backup is a zip file of one SQLite database, whichever kind the desk runs on, and the owner's files."""
