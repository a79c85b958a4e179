"""What is read from a campaign and changes nothing: journal, recap, ledger and rule previews."""
