"""E-mail, of which only the sender's own words count."""
