"""Documents, each of which is one post."""
