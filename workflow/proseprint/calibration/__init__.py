"""From raw scores to likelihood ratios, and from those to decisions."""
