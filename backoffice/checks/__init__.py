"""Saved questions with what their answer must hold."""
