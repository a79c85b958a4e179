"""A night's recap and ledger."""
