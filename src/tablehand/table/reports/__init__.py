"""The journal, and a night's recap and ledger."""
