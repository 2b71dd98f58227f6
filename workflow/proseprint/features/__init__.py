"""Texts become sparse matrices of n-gram counts."""
