"""Any source becomes one table of cleaned posts."""
