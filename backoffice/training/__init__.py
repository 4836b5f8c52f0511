"""Training data for a language model, with customers masked."""
