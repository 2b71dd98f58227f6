"""Tables of posts, whatever file they come in, and the exports that are tables too."""
