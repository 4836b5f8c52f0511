"""Conversations and their turns: the transcript, and the agent's memory."""
