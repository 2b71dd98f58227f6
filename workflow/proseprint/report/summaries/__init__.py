"""The sentences that say what to expect of a result."""
