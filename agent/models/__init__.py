"""Language models: choosing one, calling it within limits, and reading what it writes."""
