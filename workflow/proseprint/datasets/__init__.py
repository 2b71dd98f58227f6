"""Choosing authors, and splitting their posts into training and test."""
