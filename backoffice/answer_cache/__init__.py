"""Answers to stand-alone policy questions, kept for a while and shared by every process."""
