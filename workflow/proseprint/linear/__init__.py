"""Linear classifiers, fitted for many targets in one pass over the matrix."""
