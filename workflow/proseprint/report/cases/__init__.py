"""The page of each command. Each says what the answer is, how sure it is, why, and what to check."""
