"""The shop's documents: from an upload to what it changes, and back from a citation."""
