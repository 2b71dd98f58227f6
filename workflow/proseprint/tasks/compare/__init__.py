"""Are two bodies of text by one person? Each is a side: a list of texts."""
