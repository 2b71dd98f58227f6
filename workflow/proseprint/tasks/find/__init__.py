"""Ranking a pile by how likely one known author wrote each post."""
