"""What users ask for: find, attribute, compare, link, validate and explore, and the models that they share."""
