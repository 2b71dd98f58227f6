"""The current format of saved models, and the migrations from earlier ones."""
