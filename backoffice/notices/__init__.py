"""Notices to the team, by webhook and email, through an outbox."""
