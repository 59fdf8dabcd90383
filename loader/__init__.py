"""Files to validated tidy tables. Knows no database."""
