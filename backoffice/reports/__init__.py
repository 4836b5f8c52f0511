"""Figures for the dashboard, the export and the report command, read from daily tallies."""
