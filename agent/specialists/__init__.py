"""Specialists as data: who takes a message, with which tools, documents, model and prompt."""
