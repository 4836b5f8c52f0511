"""One turn: understand the message, run tools, write the reply and check it."""
