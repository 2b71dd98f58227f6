"""The vectoriser and the scorers as scikit-learn estimators."""
