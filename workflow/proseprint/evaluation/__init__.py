"""Metrics, intervals, and the published figures to compare them with."""
