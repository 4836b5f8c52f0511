"""Answers that staff wrote and a lead approved."""
