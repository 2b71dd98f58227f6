"""From texts to raw scores: training passages, folds, the choice of negatives, and held-out scores."""
