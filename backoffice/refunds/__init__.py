"""Refunds: what one comes to, who may confirm it, and how it is paid."""
