"""Text preprocessing that runs before feature extraction."""
