"""How often do `find`, `attribute` and `compare` err on a user's own texts?"""
