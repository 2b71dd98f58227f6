"""The scorers, one a file, behind the interfaces of `base`."""
