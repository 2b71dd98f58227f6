"""Ordinary situations in which a tool is easily confident and wrong, built from any corpus with authors."""
